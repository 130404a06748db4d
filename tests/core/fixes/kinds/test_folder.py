import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    (
        "go vet ./...",
        "go: go.mod file not found in current directory",
        "cd svc && go vet ./...",
        {
            "go vet ./... 2>&1 | tail; ls": "(cd svc && go vet ./...) 2>&1 | tail; ls",
            "go vet ./svc/...": "",
            "go -C x vet": None,
            "go build && go test": "(cd svc && go build) && (cd svc && go test)",
            "go version": None,
            "go run .": None,
        },
        ["svc/go.mod"],
    ),
]
NOT_FIXES = [
    ("npm test", "error: 3 problems", "cd web && npm test"),
    ("npm publish", 'npm error Missing script: "publish"', "cd web && npm publish"),
    ("cd a && npm test", 'npm error Missing script: "test"', "cd b && npm test"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "folder", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []


def test_a_real_system_is_no_fix_even_for_a_call_that_names_another(world):
    failed, error = "pytest staging/a.py", "ERROR: file or directory not found: staging/a.py"
    assert teach(world, failed, error, f"cd prod && {failed}", files=["prod/staging/a.py"]) == []
