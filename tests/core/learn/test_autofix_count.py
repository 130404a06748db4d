from tests.adapters import write_history
from tests.core.learn.test_learner import call

MISSING = "bash: python: command not found"


def test_learn_counts_the_calls_that_a_proven_fix_would_have_corrected(world, cli):
    for number in range(5):
        ago, name = 9000 - 1000 * number, f"session-{number}"
        failed = call("python tool.py", ago, name, world.project, MISSING).replace("Exit code 3", "Exit code 127")
        worked = call("python3 tool.py", ago - 5, name, world.project, None)
        write_history("claude", world.sandbox.home, failed + worked, name=name)
    no_python = {"PATH": str(world.programs)}
    assert "Autofix would have corrected 3 failed calls" in cli("learn", "--dry-run", env=no_python).stdout
    # The first two sessions are those that prove the fix.
    assert cli.json("learn", env=no_python)["autofixable"] == 3
    assert cli.json("report")["autofix"]["would_have_fixed"] == 3
    assert [event for event in world.events() if event["type"] in ("reminded", "rewritten", "noted")] == []
