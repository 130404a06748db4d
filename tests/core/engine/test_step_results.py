"""The exit status of a long line says little. Each step gets a result of its own."""

import pytest

from dejavu.core import Call, Outcome
from dejavu.core._patterns.results import read_outcome

SIGN_OFF = "commit-msg: every commit needs a Signed-off-by trailer"
LETTERS = {"worked": "W", "failed": "F", "never ran": "-", "unknown": "?"}


def read(line, output, code=0):
    return read_outcome(Call("bash", line, "one", "/shop"), Outcome("failure" if code else "success", output, code))


@pytest.mark.parametrize(
    ("line", "output", "expected"),
    [
        ('make a && make b; echo "rc=$?"', "rc=0", "WWW"),
        ('make a && make b; echo "rc=$?"', "rc=2", "??W"),
        ("(cd web && make a); echo exit $?", "exit 2", "WFW"),
        ('make a; echo "rc=$?"; make b; echo "rc=$?"', "rc=2\nrc=0", "F?WW"),
        ('make a | tail; echo "rc=$?"', "rc=0", "?WW"),
        ("make a | tail; echo ${PIPESTATUS[0]}", "2", "F?W"),
        ("make test 2>&1 | tail -3", "make: *** [Makefile:3: test] Error 1", "FW"),
        ("pytest | tail -1; go test ./... | tail -1", "3 passed in 1s\nok  shop 0.2s", "W?WW"),
        ("pytest | tail -1; go test ./... | tail -1", "1 failed in 1s\nok  shop 0.2s", "F?WW"),
        ("pytest && git commit -qm 'Add tax'; git status -s", f"3 passed\n{SIGN_OFF}\nM a.py", "WFW"),
        ("make a && git commit -m 'Add tax'; git status -s", "[main 1a2b3c4] Add tax", "WWW"),
        ("git commit -qm 'Add tax'; pgrep a", f"{SIGN_OFF}\nzsh: command not found: pgrep", "FW"),
        ("pytest; npm test | tail", "3 passed in 1s\n# pass 1\n# fail 0", "WWW"),
        ("pytest && git commit -m 'Add tax'; ls", "3 passed\nThe subject must name a scope", "WFW"),
        ("make test; git status -s", "build/test_gauge\nM a.c", "WW"),
        ("make test; git status -s", "build/test_gauge\nSegmentation fault", "?W"),
        ("./webtest | tail -1", "4 passed", "WW"),
    ],
)
def test_each_step_has_its_result(line, output, expected):
    assert "".join(LETTERS[each] for each in read(line, output).steps) == expected


@pytest.mark.parametrize(
    ("line", "output", "code"),
    [
        ("git commit -m 'Add tax'", "nothing to commit, working tree clean", 1),
        ("git commit -qm 'A commit must be signed'; git log --oneline", "1a2b3c4 A commit must be signed", 0),
        ("git commit -qm 'Add tax'; cat .git/hooks/commit-msg", 'echo "the subject must name a ticket"', 0),
        ("pytest && git commit -m 'Add tax'", "E  the message must be a string\n1 failed", 1),
        ("git push", "! [rejected] main -> main (fetch first)\nhint: your branch needs a pull", 1),
    ],
)
def test_no_hook_is_blamed_for_what_none_did(line, output, code):
    diagnosis = read(line, output, code).diagnosis
    assert not diagnosis or diagnosis.cause != "hook-refusal"


def test_a_program_that_signs_the_last_error_was_reached():
    assert read("./gen.sh && make test", "make: *** [Makefile:3: test] Error 1", 2).steps == ("worked", "failed")


def test_a_demand_has_no_words_of_the_one_call():
    output = "✖ subject 'Add the tax' must not be longer than 8 characters, current length is 11"
    assert read("git commit -m 'Add the tax'", output, 1).diagnosis.demand == (
        "subject must not be longer than 8 characters",
    )
