import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "ruff check --output-format text",
        "error: invalid value 'text' for '--output-format'",
        "ruff check --output-format concise",
        {"ruff check a --output-format=text": "ruff check a --output-format=concise"},
        [],
    ),
]
NOT_FIXES = [
    ("kubectl get pods --context a", "error: unknown context a", "kubectl get pods --context b"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "flag-value", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
