import pytest

from tests.core.fixes.lesson import applied, assert_fixes, teach

FIXES = [
    (
        "pytest a/test_b.py",
        "bash: pytest: command not found",
        "bin/test a/test_b.py",
        {"pytest a/test_c.py": "bin/test a/test_c.py", "pytest -k x": ""},
        ["bin/test"],
    ),
]
NOT_FIXES = [
    ("pytest", "bash: pytest: command not found", "go test ./..."),
    ("pytest a/test_b.py", "bash: pytest: command not found", "python3 a/test_b.py"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "test-runner", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []


def test_a_runner_that_names_tests_in_its_own_way_is_only_described(world):
    failed, worked = "pytest tests/forms/test_a.py", "./tests/runtests.py forms"
    (fix,) = teach(world, failed, "bash: pytest: command not found", worked, files=["tests/runtests.py"])
    assert (fix.new, applied(world, fix, "python -m pytest tests/b.py")) == (("tests/runtests.py",), "")
