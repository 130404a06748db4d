import pkgutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._causes import rules
from dejavu.core._causes.registry import SHELL_CAUSES
from tests.core.causes.reading import finding, foreseen, lesson

ERRORS = [
    "bash: {}: command not found",
    "bash: {}: Permission denied",
    "ls: cannot access '{}': No such file or directory",
    "rm: cannot remove '{}': No such file or directory",
    "Error: Cannot find module '{}'",
    "error: unknown option '{}'",
    "error: unknown command 'nope'",
    "fatal: bad revision '{}'",
    "make: *** No rule to make target '{}'.",
    "bash: cd: {}: No such file or directory",
    "Error: cannot use {}",
]
WORDS = [
    "git",
    "rm",
    "make",
    "cd",
    "python3",
    "-m",
    "--",
    "-x",
    "nope",
    "A=1",
    "|",
    "&&",
    "'",
    "''",
    "/home/ana/x",
    "/",
]


def test_every_rule_is_registered():
    modules = {module.name.replace("_", "-") for module in pkgutil.iter_modules(rules.__path__)}
    assert modules == {cause.name for cause in SHELL_CAUSES} | {"file-habit"}


@given(st.lists(st.sampled_from(WORDS), max_size=6), st.sampled_from(ERRORS), st.sampled_from(WORDS), st.booleans())
def test_no_lesson_holds_an_absolute_path(words, error, blamed, hidden):
    command = " ".join(words)
    foreseen(command)
    found = finding(command, error.format(blamed), hidden=hidden)
    assert found is None or "/home/ana" not in found.subject + found.advice


@pytest.mark.parametrize(
    "viewer",
    [
        "cat ci.log | tail -5",
        "ship; tail -5 ship.log",
        "docker logs web 2>&1 | tail",
        "gh run view 7 --log-failed | tail",
        "git show HEAD:ci.log | head",
        "rg -n error logs | head",
        "cat ci.log | python3 tidy.py",
        "ssh web 'tail /var/log/app.log' | head",
        "python3 -c 'print(open(\"ci.log\").read())' | tail",
    ],
)
@pytest.mark.parametrize(
    "text",
    [
        "bash: line 1: protoc: command not found",
        "ModuleNotFoundError: No module named 'yaml'",
        "error: unknown option '--fast'",
        "cp: cannot stat 'dist/a': No such file or directory",
        "fatal: not a git repository (or any of the parent directories): .git",
        "Error: release is locked",
    ],
)
def test_printing_a_log_is_no_failure(viewer, text):
    assert lesson(viewer, f"step 1\n{text}", exit_code=0, hidden=True) is None


def test_a_passing_run_that_prints_an_error_is_no_failure():
    output = "ls: cannot access 'a': No such file or directory\n12 passed in 0.3s"
    assert lesson("pytest -s | tail", output, exit_code=0, hidden=True) is None
