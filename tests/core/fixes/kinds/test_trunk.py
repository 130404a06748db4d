import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "git diff main...HEAD",
        "fatal: ambiguous argument 'main...HEAD': unknown revision or path",
        "git diff master...HEAD",
        {
            "git log main..a": "git log master..a",
            "git diff -- main": None,
            "git diff main.go": None,
            "git push origin main": None,
            "git log --grep main": None,
        },
        [],
    ),
]
NOT_FIXES = [
    ("git diff a", "fatal: ambiguous argument 'a': unknown revision or path", "git diff b"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "trunk", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
