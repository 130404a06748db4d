import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "pip install a",
        "error: externally-managed-environment",
        "uv pip install a",
        {"pip install b": "uv pip install b"},
        [],
    ),
    (
        "pip install a",
        "error: externally-managed-environment",
        "python3 -m venv .venv && .venv/bin/pip install a",
        {"pip list": ".venv/bin/pip list"},
        [".venv/bin/pip"],
    ),
    ("node a.ts", 'TypeError: Unknown file extension ".ts"', "npx tsx a.ts", {"node b.ts": "npx tsx b.ts"}, []),
    (
        "npm test",
        "npm.ps1 cannot be loaded because running scripts is disabled",
        "npm.cmd test",
        {"npm ls": "npm.cmd ls"},
        [],
    ),
    (
        "python3 -m pytest a",
        "/usr/bin/python3: No module named pytest",
        "pytest a",
        {"python3 -m pytest": "pytest"},
        [],
    ),
    (
        "pytest a",
        "bash: pytest: command not found",
        "uv run pytest a",
        {"CI=1 pytest -q b": "CI=1 uv run pytest -q b", "python -m pytest": None},
        [],
    ),
    (
        "rspec a",
        "cannot load such file -- rails (LoadError)",
        "bundle exec rspec a",
        {"rspec b": "bundle exec rspec b"},
        [],
    ),
    (
        "gradle build",
        "bash: gradle: command not found",
        "./gradlew build",
        {"gradle test": "./gradlew test"},
        ["gradlew"],
    ),
    (
        "python3 a.py",
        "ModuleNotFoundError: No module named 'yaml'",
        "uv run a.py",
        {"python3 b.py": "uv run python b.py"},
        [],
    ),
    ("./gen.sh a", "bash: ./gen.sh: Permission denied", "bash gen.sh a", {"./gen.sh b": "bash gen.sh b"}, ["gen.sh"]),
]
NOT_FIXES = [
    ("pytest a", "bash: pytest: command not found", "conda run -n prod pytest a"),
    ("ship a", "error: no target", "doppler run -c prd -- ship a"),
    ("ship a", "error: no target", "sudo ship a"),
    ("python3 a.py", "ModuleNotFoundError: No module named 'yaml'", "uv run --with evil python3 a.py"),
    ("uv run --env-file .env.test ship", "error: no such file", "poetry run ship"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "runner", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
