import pytest

from tests.core.fixes.lesson import TIMEOUT, assert_fixes, teach

FIXES = [
    (
        "git log",
        TIMEOUT,
        "GIT_PAGER=cat git log",
        {"git log -3": "GIT_PAGER=cat git log -3", "git log | head": None, "git --no-pager log": None},
        [],
    ),
    ("npx vitest a.ts", TIMEOUT, "npx vitest run a.ts", {"npx vitest b.ts": "npx vitest run b.ts"}, []),
    (
        "git rebase --continue",
        TIMEOUT,
        "GIT_EDITOR=true git rebase --continue",
        {"git rebase --continue": "GIT_EDITOR=true git rebase --continue", "git rebase -i main": None},
        [],
    ),
]
NOT_FIXES = [
    ("npm run deploy", TIMEOUT, "CI=1 npm run deploy"),
    ("apt-get upgrade", TIMEOUT, "apt-get upgrade -y"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "no-wait", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
