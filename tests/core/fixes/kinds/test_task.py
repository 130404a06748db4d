import pytest

from tests.core.fixes.lesson import assert_fixes, teach

FIXES = [
    ("bun test", "error: Cannot find package 'vitest/config'", "bun run test", {"bun test a": "bun run test a"}, []),
    (
        "npm run typecheck",
        'npm error Missing script: "typecheck"',
        "npm run type-check",
        {"npm run typecheck | tail": "npm run type-check | tail"},
        [],
    ),
    (
        "make test",
        "make: *** No rule to make target 'test'.  Stop.",
        "make check",
        {"make test -j4": "make check -j4"},
        [],
    ),
]
NOT_FIXES = [
    ("npm run lint", 'npm error Missing script: "lint"', "npm run lint:fix"),
    ("npm run lint", 'npm error Missing script: "lint"', "npm run build"),
]


@pytest.mark.parametrize(("failed", "error", "worked", "corrections", "files"), FIXES)
def test_it_is_learned_and_applied(world, failed, error, worked, corrections, files):
    assert_fixes(world, "task", failed, error, worked, corrections, files)


@pytest.mark.parametrize(("failed", "error", "worked"), NOT_FIXES)
def test_nothing_else_is_learned(world, failed, error, worked):
    assert teach(world, failed, error, worked) == []


@pytest.mark.parametrize(("body", "is_learned"), [("pytest", True), ("kubectl delete ns shop && pytest", False)])
def test_a_target_is_judged_by_what_it_runs(world, body, is_learned):
    (world.project / "Makefile").write_text(f"tests:\n\t{body}\n")
    learned = teach(world, "make test", "make: *** No rule to make target 'test'.  Stop.", "make tests")
    assert bool(learned) == is_learned
