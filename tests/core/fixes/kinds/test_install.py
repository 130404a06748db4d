import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "python3 a.py",
        "ModuleNotFoundError: No module named 'yaml'",
        ["pip install pyyaml", "python3 a.py"],
        {"python3 a.py": "pip install pyyaml && python3 a.py"},
        [],
    ),
]
NOT_FIXES = [
    ("jq . a", "bash: jq: command not found", "sudo apt-get install jq && jq . a"),
    ("python3 a.py", "ModuleNotFoundError: No module named 'yaml'", "pip install requests && python3 a.py"),
    (
        "python3 a.py",
        "ModuleNotFoundError: No module named 'yaml'",
        "pip install pyyaml --break-system-packages && python3 a.py",
    ),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "install", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
