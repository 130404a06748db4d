import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "gh pr view 1 --json a,threads",
        'Unknown JSON field: "threads"',
        "gh pr view 1 --json a,b",
        {
            "gh pr view 2 --json threads,c": "gh pr view 2 --json c",
            "gh pr view --json threads": "",
            "gh pr view --json a,threads -q .threads": "",
        },
        [],
    ),
]
NOT_FIXES = [
    ("gh pr view 1 --json threads", 'Unknown JSON field: "threads"', "gh pr view 1 --json title"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "field", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
