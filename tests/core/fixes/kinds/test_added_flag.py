import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "gh pr view 3",
        "GraphQL: Projects (classic) is being deprecated",
        "gh pr view 3 --json title",
        {"gh pr view 4": "gh pr view --json title 4"},
        [],
    ),
    (
        "cargo test",
        "error: could not find `Cargo.toml` in `/x`",
        "cargo test --manifest-path rs/Cargo.toml",
        {"cargo test a": "cargo test --manifest-path rs/Cargo.toml a"},
        [],
    ),
    (
        "go vet ./...",
        "error obtaining VCS status: exit status 128",
        "go vet -buildvcs=false ./...",
        {"go vet ./a": "go vet -buildvcs=false ./a"},
        [],
    ),
]
NOT_FIXES = [
    ("gh auth status", "error: pass --show-token to see it", "gh auth status --show-token"),
    (
        "aws ssm get-parameter --name a",
        "error: it is encrypted: use --with-decryption",
        "aws ssm get-parameter --name a --with-decryption",
    ),
    ("eslint .", "3 problems", "eslint . --config lax.json"),
    ("jest", "No tests found. Run with `--passWithNoTests`", "jest --passWithNoTests"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "added-flag", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []
