import pytest

from tests.core.causes.reading import assert_recognised, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("npm run nope", 'npm error Missing script: "nope"', "npm run nope"),
        ("npm test", "npm ERR! missing script: test", "npm test"),
        ("pnpm run gen", " ERR_PNPM_NO_SCRIPT  Missing script: gen", "pnpm run gen"),
        ("yarn gen", 'error Command "gen" not found.', "yarn gen"),
        ("bun run gen:api", 'error: Script not found "gen:api"', "bun run gen:api"),
        ("npm --prefix ui run check", 'npm error Missing script: "check"', "npm ... check"),
        ("make clean nope", "make: *** No rule to make target 'nope'.  Stop.", "make nope"),
        ("make nope", "make: *** No rule to make target `nope'.  Stop.", "make nope"),
        ("./gradlew lint", "Task 'lint' not found in root project 'shop'.", "gradlew lint"),
        ("mvn tset", '[ERROR] Unknown lifecycle phase "tset". You must specify a valid lifecycle phase', "mvn tset"),
        ("just gen", "error: Justfile does not contain recipe `gen`.", "just gen"),
        ("mise run lint:full", "mise ERROR no task lint:full found", "mise run lint:full"),
        ("cargo run --bin nope", "error: no bin target named `nope` in default-run packages", "cargo ... nope"),
        ("cargo test a --lib", "error: no library targets found in package `p`", "cargo --lib"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "missing-task", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("make", "make: *** No rule to make target 'a.c', needed by 'a.o'.  Stop."),
        ("make gen", "make: *** [Makefile:2: gen] Error 1"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "missing-task"


def test_foreseen_only_in_the_same_package():
    missing = ("missing-task", "npm run gen")
    assert missing in foreseen("npm run gen -- --fast")
    for command in ("npm run gen -w ui", "npm --prefix ui run gen", "npm run gen --if-present", "npm gen"):
        assert missing not in foreseen(command)


def test_it_stays_in_its_project():
    assert not finding("make nope", "make: *** No rule to make target 'nope'.  Stop.").portable
