import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "timeout 60 npm test",
        "bash: timeout: command not found",
        "npm test",
        {
            "cd a && timeout 5m ./x.sh -v | tail": "cd a && ./x.sh -v | tail",
            "timeout 30 ./x.sh": "./x.sh",
            "timeout 5 go vet ./...": "go vet ./...",
            "timeout 5s ./serve.sh": "",
            "timeout 60 ping example.com": "",
            "timeout 5m python3 -m http.server": "",
            'timeout() { shift; "$@"; }; timeout 60 make': None,
            'function timeout { shift; "$@"; }; timeout 60 make': None,
        },
        [],
    ),
]
NOT_FIXES = [
    ("timeout 60 ./sync.sh", "error: interrupted half way", "./sync.sh"),
    ("sudo -u app ./migrate", "bash: sudo: command not found", "./migrate"),
    ("dotenv -e .env.test -- ./migrate", "bash: dotenv: command not found", "./migrate"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "wrapper", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
