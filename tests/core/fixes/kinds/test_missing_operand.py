import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "rg a src tests",
        "rg: tests: No such file or directory (os error 2)",
        "rg b docs",
        {"rg -n c tests/ lib -g '*.rs'": "rg -n c lib -g '*.rs'", "rg tests src": None, "rg a tests": None},
        [],
    ),
]
NOT_FIXES = [
    ("go test -run A ./b", "stat /x/b: directory not found", "go test -run A"),
    ("pytest tests", "ERROR: file or directory not found: tests", "pytest"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "missing-operand", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
