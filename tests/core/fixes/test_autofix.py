"""Proving a fix, running it in a call's place, and giving it up."""

import pytest

from dejavu.core import Call, Engine, Gates, Outcome
from dejavu.core._model.calls import Abilities
from dejavu.core._settings import Settings
from tests.core.fixes.lesson import run_line, teach
from tests.world import DAY

NO_PYTEST = "bash: pytest: command not found"
NO_PYTHON = "bash: python: command not found"


@pytest.fixture
def taught(world):
    teach(world, "pytest a", NO_PYTEST, "uv run pytest a")
    world.settings = Settings(autofix=True)
    return world


def ask(world, line, session="now", cwd=None):
    world.now += 1
    return world.keeper.before(world.call(line, session, cwd), Abilities(rewrites=True))


def test_a_check_with_a_proven_fix_runs_corrected_and_the_agent_is_told(taught):
    decision = ask(taught, "pytest -q b | tail")
    assert (decision.action, decision.command) == ("rewrite", "uv run pytest -q b | tail")
    assert decision.message.startswith("[dejavu] AUTOFIX")
    assert run_line(decision) == decision.command


def test_without_autofix_the_check_runs_and_its_note_has_the_whole_call(taught):
    taught.settings = Settings()
    assert ask(taught, "pytest b").action == "none"
    assert run_line(taught.fail("pytest b", error=NO_PYTEST)) == "uv run pytest b"


def test_a_fix_that_worked_in_one_session_is_only_advice(world):
    teach(world, "pytest a", NO_PYTEST, "uv run pytest a", sessions=("one", "one"))
    world.settings = Settings(autofix=True)
    assert ask(world, "pytest b").action == "none"
    assert run_line(world.fail("pytest b", error=NO_PYTEST)) == "uv run pytest b"


@pytest.mark.parametrize(
    "line",
    ["pytest # dejavu:proceed", "pytest || true", "pip install pytest && pytest", ". venv/bin/activate; pytest"],
)
def test_a_call_that_may_work_or_insists_is_not_rewritten(taught, line):
    assert ask(taught, line).action == "none"


@pytest.mark.parametrize("mode", ["notes", "observe"])
def test_only_the_enforcing_mode_rewrites(taught, mode):
    taught.settings = Settings(autofix=True, mode=mode)
    assert ask(taught, "pytest").action == "none"


def test_it_runs_once_its_cause_may_be_gone(taught):
    taught.succeed("source .venv/bin/activate", "active")
    assert [ask(taught, "pytest", session).action for session in ("active", "other")] == ["none", "rewrite"]
    (taught.programs / "pytest").touch(mode=0o755)
    assert ask(taught, "pytest", "later").action == "none"


def test_an_install_is_never_rewritten(taught):
    teach(taught, "pip install a", "bash: pip: command not found", "pip3 install a")
    assert run_line(reminder := ask(taught, "pip install b")) == "pip3 install b"
    assert (reminder.action, ask(taught, "pip list").action) == ("deny", "rewrite")


def test_two_mistakes_in_one_line_are_both_corrected(taught):
    teach(taught, "python a.py", NO_PYTHON, "python3 a.py")
    assert ask(taught, "python gen.py && pytest").command == "python3 gen.py && uv run pytest"


def test_a_projects_fix_stays_there_and_the_machines_does_not(taught):
    teach(taught, "python a.py", NO_PYTHON, "python3 a.py")
    other = taught.sandbox.repository("other")
    assert ask(taught, "pytest", cwd=other).action == "none"
    assert ask(taught, "python b.py", cwd=other).command == "python3 b.py"


def test_a_fix_is_offered_only_for_the_error_that_it_fixed(taught):
    assert taught.fail("pytest b", error="ERROR: file or directory not found: b", code=4).action == "none"


def test_the_outcome_is_the_corrected_calls_even_if_it_is_reported_for_the_original(taught):
    for number in range(4):
        call = taught.call(f"pytest t{number}")
        assert taught.keeper.before(call, Abilities(rewrites=True)).action == "rewrite"
        taught.keeper.after(call, Outcome("success", "1 passed", 0))


def test_a_fix_is_withdrawn_when_the_corrected_call_fails_in_the_same_way(taught):
    taught.fail(ask(taught, "pytest").command, error="error: Failed to spawn: `pytest`\n" + NO_PYTEST, code=127)
    assert ask(taught, "pytest", "next").action == "none"
    assert "uv run" not in taught.fail("pytest", "next", error=NO_PYTEST).message + taught.digest()


def test_tests_that_run_and_fail_do_not_count_against_it(taught):
    taught.fail(ask(taught, "pytest").command, error="FAILED a.py::test_b\n1 failed, 2 passed")
    assert ask(taught, "pytest", "next").action == "rewrite"


def test_one_refusal_turns_the_fix_back_into_advice(taught):
    taught.report(Outcome("aborted"), ask(taught, "pytest a").command)
    assert ask(taught, "pytest b", "next").action == "none"
    assert run_line(taught.fail("pytest b", "next", error=NO_PYTEST)) == "uv run pytest b"


def test_a_command_that_the_person_has_refused_is_not_rewritten(taught):
    taught.report(Outcome("aborted"), "pytest e2e", "earlier")
    assert [ask(taught, line).action for line in ("pytest e2e", "pytest unit")] == ["none", "rewrite"]


def test_a_success_as_it_stands_ends_the_rewriting(taught):
    taught.succeed("pytest b", "other")
    assert ask(taught, "pytest").action == "none"


def test_of_two_folders_that_both_worked_neither_is_chosen(world):
    no_script = 'npm error Missing script: "test"'
    teach(world, "npm test", no_script, "cd web && npm test", files=["web/package.json"])
    teach(world, "npm test", no_script, "cd api && npm test", files=["api/package.json"], sessions=["three"])
    world.settings = Settings(autofix=True)
    assert ask(world, "npm test").action == "none"


@pytest.mark.parametrize("steer", [lambda gates, key: gates.disable(key), lambda gates, key: gates.correct(key, "No.")])
def test_a_persons_word_stops_it(taught, steer):
    steer(Gates(taught.project, home=taught.sandbox.env["DEJAVU_HOME"]), ask(taught, "pytest").key)
    assert ask(taught, "pytest", "next").action == "none"
    assert run_line(taught.fail("pytest", "next", error=NO_PYTEST)) is None


def test_a_fix_stays_while_it_is_followed(taught):
    for month in range(5):
        taught.now += 30 * DAY
        taught.succeed("uv run pytest", f"month {month}")
    assert "uv run pytest" in taught.digest()


def test_an_edit_in_between_may_be_what_fixed_it(world):
    world.fail("python3 a.py", error="ModuleNotFoundError: No module named 'yaml'")
    world.edit("a.py")
    world.succeed("uv run python3 a.py")
    assert [gate for gate in world.gates() if gate.fix] == []


@pytest.mark.parametrize("line", ["python a.py\nls", "python a.py " + "x " * 300, "python a.py --password Zq3pw9xx"])
def test_no_run_line_for_a_command_of_many_lines_a_long_one_or_one_with_a_secret(world, line):
    teach(world, "python a.py", NO_PYTHON, "python3 a.py")
    reminder = world.attempt(line)
    assert ("python3" in reminder.message, run_line(reminder)) == (True, None)


def test_the_library_rewrites_only_for_a_caller_that_asks(taught, monkeypatch):
    monkeypatch.setenv("DEJAVU_AUTOFIX", "1")
    monkeypatch.setenv("PATH", str(taught.programs))
    engine = Engine(taught.sandbox.env["DEJAVU_HOME"])
    call = Call("bash", "pytest", "s", str(taught.project))
    assert engine.before(call).action == "none"
    assert engine.before(call, rewrite=True).command == "uv run pytest"
    engine.close()
