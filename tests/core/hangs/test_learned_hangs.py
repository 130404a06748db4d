import json
from dataclasses import replace

import pytest

from dejavu.core import Outcome
from dejavu.core._model.calls import Abilities
from dejavu.core._replay.trace import Record
from dejavu.core._settings import Settings

TIMED_OUT = "Command timed out after 2m 0s\n"
WATCHING = "Tests  3 passed (3)\nPASS  Waiting for file changes..."
LISTENING = "Listening on http://localhost:3000"


def time_out(world, command, output="", sessions=("one", "two")):
    return [world.report(Outcome("failure", TIMED_OUT + output, 143, True), command, each) for each in sessions]


def with_test_script(world, script):
    if script:
        (world.project / "package.json").write_text(json.dumps({"scripts": {"test": script}}))


@pytest.mark.parametrize(
    ("script", "command", "output", "corrected"),
    [
        ("", "git diff", "", "git --no-pager diff"),
        ("", "git log -S cart", "commit 4be1c07\n:", "git --no-pager log -S cart"),
        ("", "git status && git log && make", "(END)", "git status && git --no-pager log && make"),
        ("", "systemctl status shop", "", "systemctl status --no-pager shop"),
        ("", "gh pr diff 7", "(END)", "GH_PAGER=cat gh pr diff 7"),
        ("", "git add . && git commit --amend", "", "git add . && git commit --no-edit --amend"),
        ("", "git rebase --continue", "Vim: Warning: no terminal", "GIT_EDITOR=true git rebase --continue"),
        ("", "npx vitest", WATCHING, "npx vitest run"),
        ("", "npm test", WATCHING, "CI=true npm test"),
        ("vitest", "npm test", "", "npm test -- --run"),
        ("tsc && vitest", "pnpm run test", WATCHING, "pnpm run test --run"),
        ("ng test", "npm test", "", "npm test -- --watch=false"),
        ("react-scripts test", "yarn test", "", "CI=true yarn test"),
    ],
)  # fmt: skip
def test_two_timeouts_while_waiting_bring_the_switch(world, script, command, output, corrected):
    world.settings = Settings(autofix=True)
    with_test_script(world, script)
    first, second = time_out(world, command, output)
    assert first.action == "none"
    assert f"RUN: {corrected}\n" in second.message
    decision = world.keeper.before(world.call(command), Abilities(rewrites=True))
    assert decision.action == "deny"
    assert f"RUN: {corrected}\n" in decision.message
    assert world.attempt(corrected, "other").action == "none"
    assert world.digest().count("\n- ") == 1


@pytest.mark.parametrize(
    ("script", "command", "output"),
    [
        ("", "cargo build", "Compiling shop"),
        ("", "npm test", ""),
        ("jest", "npm test", "PASS a.test.js"),
        ("vitest run", "npm test", ""),
        ("CI=1 vitest", "npm test", ""),
        ("vitest", "npm test", " RUN  v2.1.4 /shop"),
        ("", "git log -S cart", ""),
        ("", "git diff && cargo build", "Compiling shop"),
        ("", "git commit --amend", "Running the pre-commit hook"),
        ("", "git commit", ""),
        ("", "git pull", ""),
        ("", "gh run watch", "Refreshing run status"),
        ("", "aws s3 sync . s3://shop", ""),
        ("", "pytest", LISTENING),
        ("", "python job.py", "step 1 of 900"),
    ],
)
def test_what_is_slow_is_no_hang(world, script, command, output):
    with_test_script(world, script)
    time_out(world, command, output, ("one", "two", "three"))
    assert world.attempt(command).action == "none"
    assert not any(gate.fix for gate in world.gates())


def test_one_session_is_not_enough(world):
    time_out(world, "git diff", sessions=("one", "one", "one"))
    assert world.attempt("git diff").action == "none"


def test_a_switch_that_is_seen_to_work_replaces_the_usual_one(world):
    time_out(world, "npm test", WATCHING)
    world.succeed("npm test -- --watchAll=false", "two")
    assert "RUN: npm test -- --watchAll=false\n" in world.attempt("npm test").message
    assert "CI=true" not in world.digest()


def test_the_usual_switch_is_proven_by_being_followed(world):
    world.settings = Settings(autofix=True)
    time_out(world, "git diff")
    for session in ("three", "four"):
        assert world.keeper.before(world.call("git diff", session), Abilities(rewrites=True)).action == "deny"
        world.succeed("git --no-pager diff", session)
    assert world.keeper.before(world.call("git diff"), Abilities(rewrites=True)).command == "git --no-pager diff"


def test_the_usual_switch_is_withdrawn_when_it_does_not_help(world):
    time_out(world, "npm test", WATCHING)
    time_out(world, "CI=true npm test", WATCHING, ["three"])
    assert world.attempt("npm test").action == "none"


def test_a_step_that_returns_again_is_let_run(world):
    time_out(world, "git diff")
    world.succeed("git diff", "three")
    assert world.attempt("git diff").action == "none"


def test_a_projects_own_server_is_learned(world):
    for session in ("one", "two"):
        time_out(world, "node server.js", LISTENING, [session])
        world.succeed("node server.js > log 2>&1 &", session)
    assert "Run it in the background" in world.attempt("node server.js").message
    others = ("node server.js &", "timeout 5 node server.js", "node server.js --check", "node server.js | head")
    assert {world.attempt(command, command).action for command in others} == {"none"}
    assert world.keeper.before(replace(world.call("node server.js", "new"), background=True)).action == "none"


@pytest.mark.parametrize(
    ("output", "status", "timed_out"),
    [
        ("Command did not complete within its 120s timeout and was moved to the background (ID: b1).", "failure", True),
        ("directory changes made by the backgrounded command do not apply to subsequent commands.", "unknown", False),
    ],
)
def test_a_replay_takes_a_call_that_was_moved_to_the_background_for_no_success(output, status, timed_out):
    record = Record(ts=0, session="s", project="p", tool="bash", command="make", failed=False, output=output)
    assert (record.outcome().status, record.outcome().timed_out) == (status, timed_out)


def test_a_replay_knows_a_call_that_asked_for_the_background():
    output = "Command running in background with ID: b1. Output is being written to: /tmp/b1.output"
    record = Record(ts=0, session="s", project="p", tool="bash", command="vite", failed=False, output=output)
    assert record.call("1").background
    assert not record.model_copy(update={"output": "ready"}).call("1").background
