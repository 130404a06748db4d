import pytest

from tests.core.causes.reading import assert_recognised, behind_pipe, finding, lesson


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("ship now", "release channel is frozen", "ship: release channel is frozen"),
        ("ship 7", "Error: release 7 is locked", "ship: Error: release <n> is locked"),
        ("doppler secrets && ship", "doppler: you must be logged in", "doppler: you must be logged in"),
        (
            "git pull && git push",
            "fatal: refusing to merge unrelated histories",
            "git: fatal: refusing to merge unrelated histories",
        ),
    ],
)
def test_wording(command, output, subject):
    assert lesson(command, output) == ("repeated-error", subject)


def test_behind_a_pipe_the_line_must_call_itself_an_error():
    assert_recognised("ship", "Error: locked for now", "repeated-error", "ship: Error: locked for now")
    assert behind_pipe("ship", "release channel is frozen") is None


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest", "FAILED test_a.py::test_b - assert 1 == 2"),
        ("tsc", "a.ts(3,1): error TS2304: Cannot find name 'x'."),
        ("./build", "a.go:3:1: undefined: x"),
        ("cargo install --path .", "error[E0425]: cannot find value `x` in this scope"),
        ("python a.py", "KeyError: 'x'"),
        ("./check", "2 failed, 90 passed"),
        ("git merge main", "CONFLICT (content): Merge conflict in a.py"),
        ("gen && ship", "Error: locked"),
        ("ship", "all done"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "repeated-error"


def test_other_arguments_share_the_lesson_and_other_programs_do_not():
    first = lesson("ship a", "Error: cannot reach /srv/a/queue")
    assert first == lesson("ship b --now", "Error: cannot reach /srv/b/queue")
    assert first != lesson("sail a", "Error: cannot reach /srv/a/queue")


def test_a_diagnostics_answer_is_no_mistake():
    assert lesson("npm test", "Error: boom", hidden=True) is None


def test_an_error_that_the_program_went_on_from_is_not_believed():
    assert behind_pipe("ship", "Error: busy\nretrying\nsent 1\nsent 2\ndone") is None
