import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "pytest a",
        "ModuleNotFoundError: No module named 'shop'",
        "PYTHONPATH=src pytest a",
        {"pytest b": "PYTHONPATH=src pytest b"},
        [],
    ),
]
NOT_FIXES = [
    ("pytest", "KeyError: 'API_KEY'", "API_KEY=abc pytest"),
    ("pytest", "KeyError: 'DB_URL'", "DB_URL=postgres://db.example.test/a pytest"),
    ("ship", "error: SHIP_ENV is not set", "SHIP_ENV=dev ship"),
    ("go test", "error: set UPDATE_GOLDEN", "UPDATE_GOLDEN=1 go test"),
    ("pytest", "error: no", "FAST_MODE=1 pytest"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "variable", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
