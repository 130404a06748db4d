from tests.core.causes.reading import finding, lesson


def test_a_killed_test_run_gets_advice_on_time_and_not_on_tests():
    found = finding("pytest tests/slow", "FAILED test_a.py::test_b", exit_code=None, timed_out=True)
    assert (found.cause, found.subject) == ("timeout", "pytest")
    assert "longer timeout" in found.advice


def test_calls_of_one_tool_share_the_lesson():
    assert lesson("cd web && npm run dev -- --port 1", "", timed_out=True) == ("timeout", "npm run dev")


def test_each_script_has_its_own():
    assert lesson("python serve.py", "", timed_out=True) == ("timeout", "python serve.py")


def test_no_one_command_of_several_is_blamed():
    assert finding("gen && ship", "", timed_out=True).blamed is None


def test_the_step_that_hung_is_found_in_a_chain():
    assert lesson("git add . && git diff --stat && cargo build", "", timed_out=True) == ("timeout", "cargo build")
    assert lesson("git status && git log && cargo build", "(END)", timed_out=True) == ("timeout", "git log")
    assert lesson("ship & git status; git show", "", timed_out=True) == ("timeout", "git show")


def test_nothing_is_advised_where_nothing_is_known():
    commands = ("python slow.py", "find / -name x", "gen && ship")
    assert [finding(command, "", timed_out=True).advice for command in commands] == ["", "", ""]


def test_a_limit_that_the_agent_set_is_no_mistake():
    assert lesson("timeout 5 npm run dev", "ready in 300 ms", exit_code=124) is None
