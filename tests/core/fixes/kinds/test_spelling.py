import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "python a.py",
        "bash: python: command not found",
        "python3 a.py",
        {
            "timeout 9 python b.py | tail  # python": "timeout 9 python3 b.py | tail  # python",
            "uv run python b.py": None,
            "echo python": None,
            "x=$(python -V) && python -m a": "x=$(python3 -V) && python3 -m a",
        },
        [],
    ),
    (
        "docker-compose up -d",
        "bash: docker-compose: command not found",
        "docker compose up -d",
        {"docker-compose down": "docker compose down"},
        [],
    ),
    (
        "cargo run",
        "bash: cargo: command not found",
        "/home/ana/.cargo/bin/cargo run",
        {"cargo test": "~/.cargo/bin/cargo test"},
        [],
    ),
    (
        "pip install a",
        "bash: pip: command not found",
        "python3 -m pip install a",
        {"pip list": "python3 -m pip list"},
        [],
    ),
]
NOT_FIXES = [
    ("docker run a", "bash: docker: command not found", "kubectl run a"),
    ("python a.py", "bash: python: command not found", "python3 --version"),
    ("ship a", "bash: ship: command not found", "/tmp/x/bin/ship a"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "spelling", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
