import pytest

from tests.core.causes.reading import assert_recognised, behind_pipe, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("git show --no-stat HEAD", "fatal: unrecognized argument: --no-stat", "git show --no-stat"),
        ("git gc --dry-run", "error: unknown option `dry-run'", "git gc --dry-run"),
        ("git status -Z", "error: unknown switch `Z'", "git status -Z"),
        ("git diff --nope", "error: invalid option: --nope", "git diff --nope"),
        ("gh pr diff 7 --stat", "unknown flag: --stat", "gh pr diff --stat"),
        ("docker ps -z", "unknown shorthand flag: 'z' in -z", "docker ps -z"),
        ("ls -y", "ls: invalid option -- 'y'", "ls -y"),
        ("grep -rP x .", "grep: invalid option -- P", "grep -P"),
        ("cat -A a", "cat: illegal option -- A", "cat -A"),
        ("date -v-1d", "date: invalid option -- 'v'", "date -v"),
        ("gcc -std=c99x a.c", "gcc: error: unrecognized command-line option '-std=c99x'", "gcc -std=c99x"),
        ("tar --nope", "tar: unrecognized option '--nope'", "tar --nope"),
        ("find . -nope", "find: unknown predicate `-nope'", "find -nope"),
        ("find . -printf x", "find: -printf: unknown primary or operator", "find -printf"),
        ("uv run pytest --timeout=30", "pytest: error: unrecognized arguments: --timeout=30", "pytest --timeout"),
        ("pip install --nope x", "no such option: --nope", "pip install --nope"),
        ("python3 tool.py --fast", "tool.py: error: unrecognized arguments: --fast", "python3 tool.py --fast"),
        ("node --nope", "node: bad option: --nope", "node --nope"),
        ("npm run lint -- --apply", "error: unknown option '--apply'", "npm run lint -- --apply"),
        ("cargo build --nope", "error: unexpected argument '--nope' found", "cargo build --nope"),
        ("go build -nope", "flag provided but not defined: -nope", "go build -nope"),
        ("java --nope", "Unrecognized option: --nope", "java --nope"),
        ("./gradlew test --nope", "Unknown command-line option '--nope'.", "gradlew test --nope"),
        (
            "Get-ChildItem -la",
            "Get-ChildItem: A parameter cannot be found that matches parameter name 'la'.",
            "Get-ChildItem -la",
        ),
        ("bundle list --nope", 'Unknown switches "--nope"', "bundle list --nope"),
        ("poetry lock --no-update", 'The option "--no-update" does not exist', "poetry lock --no-update"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "unknown-flag", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("pytest tests/test_cli.py", "tool: error: unrecognized arguments: --on-purpose"),
        ("./build.sh -P", "grep: invalid option -- P"),
        ("ship --mode x", "invalid option --mode: must be safe or slow"),
        ("git log --format=%h:%s/x", "fatal: unrecognized argument: --format=%h:%s/x"),
        ("git diff --cached", "error: unknown option `cached'\nusage: git diff --no-index [<options>] <path> <path>"),
        ("a --x && b --x", "error: unknown option '--x'"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "unknown-flag"


def test_a_viewers_own_flag_is_not_blamed_for_what_it_prints():
    assert behind_pipe("tail -n 50 ci.log", "error: unknown option '-n'") is None


def test_the_tools_suggestion_is_passed_on():
    output = "error: unexpected argument '--relase' found\n  tip: a similar argument exists: '--release'"
    assert "`--release`" in finding("cargo build --relase", output).advice


def test_foreseen_with_other_arguments_but_not_other_commands():
    unknown = ("unknown-flag", "git show --no-stat")
    assert unknown in foreseen("git show abc123 --no-stat -p")
    for command in ("git pull --no-stat", "git show -- --no-stat", "git show --stat", "echo git show --no-stat"):
        assert unknown not in foreseen(command)
