import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "cargo test a --lib",
        "error: no library targets found in package `a`",
        "cargo test a",
        {
            "cargo test --lib b -- --exact": "cargo test b -- --exact",
            "cargo test --lib": "cargo test",
            "cargo build --lib": None,
        },
        [],
    ),
    (
        "pytest -n auto a",
        "pytest: error: unrecognized arguments: -n",
        "pytest a",
        {"pytest -q -n 4 b": "pytest -q b"},
        [],
    ),
    (
        "git log --no-pager -3",
        "fatal: unrecognized argument: --no-pager",
        "git --no-pager log -3",
        {"git log a --no-pager": "git --no-pager log a"},
        [],
    ),
    (
        "du --max-depth=1 a",
        "du: unrecognized option `--max-depth=1'",
        "du -d 1 a",
        {"du --max-depth=1 b": "du -d 1 b", "du --max-depth=2": None},
        [],
    ),
    (
        "jest --testPathPattern=a",
        'Unrecognized option "--testPathPattern".',
        "jest --testPathPatterns=a",
        {"jest --testPathPattern='b c'": "jest --testPathPatterns='b c'"},
        [],
    ),
]
NOT_FIXES = [
    ("pytest --stage a", "pytest: error: unrecognized arguments: --stage", "pytest --prod a"),
    ("pytest --no-network a", "pytest: error: unrecognized arguments: --no-network", "pytest a"),
    ("pytest --disable-socket a", "pytest: error: unrecognized arguments: --disable-socket", "pytest a"),
    ("pytest --mock-payments a", "pytest: error: unrecognized arguments: --mock-payments", "pytest a"),
    ("pytest --life a", "pytest: error: unrecognized arguments: --life", "pytest --live a"),
    ("gh auth status --verbose", "unknown flag: --verbose", "gh auth status --show-token"),
    ("kubectl get pods --contxt=dev", "error: unknown flag: --contxt", "kubectl get pods --context=prod"),
    ("mypy --strict-all a", "mypy: error: unrecognized arguments: --strict-all", "mypy a"),
    ("pytest --fast a", "pytest: error: unrecognized arguments: --fast", "pytest --collect-only a"),
    ("pytest -x a", "error: 1 problem", "pytest a"),
    ("git push --safe", "error: unknown option `safe'", "git push"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "flag", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
