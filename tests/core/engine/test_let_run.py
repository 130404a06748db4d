"""A call runs when its cause may be gone, and a gate is listed as blocking only if it blocks."""

import pytest

from dejavu.core import Gates
from tests.world import DAY

NO_HOST = "ssh: connect to host git.example port 22: Connection timed out"


def listed(world):
    return [gate.status for gate in Gates(world.project, home=world.sandbox.env["DEJAVU_HOME"]).list()]


def test_a_step_that_may_change_things_lets_the_call_run_in_that_session(world):
    world.promote("ship prod")
    world.succeed("./unfreeze.sh", "acting")
    world.succeed("git status && ls", "reading")
    assert [world.attempt("ship prod", session).action for session in ("acting", "reading")] == ["none", "deny"]


def test_a_script_that_exists_now_runs_in_any_session(world):
    world.promote("npm run gen", error='npm error Missing script: "gen"')
    (world.project / "package.json").write_text('{"scripts": {"gen:all": "a"}}')
    assert (listed(world), world.attempt("npm run gen", "a").action) == (["blocking"], "deny")
    (world.project / "package.json").write_text('{"scripts": {"gen": "a"}}')
    assert (listed(world), world.attempt("npm run gen", "b").action) == (["reminding"], "none")


def test_a_network_fault_denies_only_once_it_has_lasted_for_days(world):
    world.now -= 3 * DAY
    world.promote("git push", error=NO_HOST)
    assert (listed(world), world.attempt("git push", "a").action) == (["reminding"], "none")
    world.now += 3 * DAY
    world.fail("git push", "a", error=NO_HOST)
    assert (listed(world), world.attempt("git push", "b").action) == (["blocking"], "deny")


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("git log --since-last", "fatal: unrecognized argument: --since-last"),
        ("ship || exit 2", "error: frozen"),
        ("rg a | head", "bash: rg: command not found"),
        ("ship --fast", "error: unknown option '--fast'"),
        ("ls && ship now && echo done", "ship: error: frozen"),
        ("npm install && npm run gen", 'npm error Missing script: "gen"'),
        ("cd ui && ship", "bash: cd: ui: No such file or directory"),
        ("bash -c 'ship now'", "bash: ship: command not found"),
    ],
)
def test_a_gate_is_listed_as_blocking_just_if_it_stops_the_call_that_it_was_learned_from(world, line, error):
    world.promote(line, error=error, code=2)
    assert listed(world)
    assert ("blocking" in listed(world)) == (world.attempt(line).action == "deny")


def test_the_step_that_failed_is_gated_whatever_line_it_was_in(world):
    for session, first in zip("aab", ("ls", "git status", "cat a"), strict=True):
        world.fail(f"{first}; ship now", session)
    assert [entry["pattern"] for entry in world.entries()] == ["ship now"]
