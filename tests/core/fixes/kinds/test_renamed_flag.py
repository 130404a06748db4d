import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "ship a --dry",
        "error: unknown option '--dry'\n(Did you mean --dry-run?)",
        "ship a --dry-run",
        {"ship b --dry": "ship b --dry-run"},
        [],
    ),
]
NOT_FIXES = [
    ("ship --forge", "error: unknown option '--forge'\n(Did you mean --force?)", "ship --force"),
    ("ship --prad", "error: unknown option '--prad'\n(Did you mean --prod?)", "ship --prod"),
    ("ship --preview", "error: unknown option '--preview'\n(Did you mean --prune?)", "ship --prune"),
    ("ship --no-force", "error: unknown option '--no-force'\n(Did you mean --force?)", "ship --force"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "renamed-flag", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
