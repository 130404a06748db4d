import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "git commit -m a",
        "The message has no Signed-off-by line.",
        "git commit -sm a",
        {"git add . && git commit -am 'b'": "git add . && git commit -s -am 'b'", "git commit --amend --no-edit": None},
        [],
    ),
]
NOT_FIXES = [
    ("git commit -m a", "error: lint failed", "git commit -s -m a"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "sign-off", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
