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
    ("pytest", "error: DRY_RUN is on", "DRY_RUN=0 pytest"),
    ("pytest", "error: set RESET_DB to go on", "RESET_DB=true pytest"),
    ("pytest", "error: RUN_LIVE_TESTS is not set", "RUN_LIVE_TESTS=1 pytest"),
    ("pytest", "error: set SEND_EMAIL to go on", "SEND_EMAIL=1 pytest"),
    ("pytest", "KeyError: 'DB_NAME'", "DB_NAME=customers pytest"),
    ("pytest", "KeyError: 'KUBECONFIG'", "KUBECONFIG=~/.kube/config pytest"),
    ("pytest", "KeyError: 'DATA_DIR'", "DATA_DIR=/ pytest"),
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


@pytest.mark.parametrize(
    "setting", ["APP_ENV=test", "DB_NAME=app_test", "SQLX_OFFLINE=true", "CGO_ENABLED=0", "TZ=UTC", "DATA_DIR=data"]
)
def test_a_setting_that_only_says_how_to_run_is_learned(world, setting):
    error = f"KeyError: '{setting.partition('=')[0]}'"
    assert_fixes(world, "variable", "pytest", error, f"{setting} pytest", {"pytest a": f"{setting} pytest a"})
