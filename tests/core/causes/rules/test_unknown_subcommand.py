import pytest

from tests.core.causes.reading import assert_recognised, finding, foreseen


@pytest.mark.parametrize(
    ("command", "output", "subject"),
    [
        ("git stauts", "git: 'stauts' is not a git command. See 'git --help'.", "git stauts"),
        ("docker compose up", "docker: 'compose' is not a docker command.", "docker compose"),
        ("docker compose up", "docker: unknown command: docker compose", "docker compose"),
        ("gh pr nope 7", 'unknown command "nope" for "gh pr"', "gh pr nope"),
        ("cargo deny check", "error: no such command: `deny`", "cargo deny"),
        ("go nope", "go nope: unknown command\nRun 'go help' for usage.", "go nope"),
        ("go mod tdy", "go mod: unknown command\nRun 'go help mod' for usage.", "go mod tdy"),
        ("go mod tdy", "go mod tdy: unknown command\nRun 'go help mod' for usage.", "go mod tdy"),
        ("npm instal-x", 'Unknown command: "instal-x"', "npm instal-x"),
        ("pip nope", 'ERROR: unknown command "nope"', "pip nope"),
        ("ruff nope", "error: unrecognized subcommand 'nope'", "ruff nope"),
        ("flask nope", "Error: No such command 'nope'.", "flask nope"),
        ("tool nope", "tool: error: argument command: invalid choice: 'nope' (choose from 'a')", "tool nope"),
        ("git -C ui stauts", "git: 'stauts' is not a git command. See 'git --help'.", "git ... stauts"),
        ("bundle frob", 'Could not find command "frob".', "bundle frob"),
        ("podman frob", "Error: unrecognized command `podman frob`", "podman frob"),
    ],
)
def test_wording(command, output, subject):
    assert_recognised(command, output, "unknown-subcommand", subject)


@pytest.mark.parametrize(
    ("command", "output"),
    [
        ("go test ./...", 'unknown command "bogus" for "app"'),
        ("tool --color pink", "tool: error: argument --color: invalid choice: 'pink'"),
    ],
)
def test_lookalike_is_not_matched(command, output):
    found = finding(command, output)
    assert found is None or found.cause != "unknown-subcommand"


def test_the_tools_suggestion_is_passed_on():
    found = finding("git stauts", "git: 'stauts' is not a git command.\n\nThe most similar command is\n\tstatus")
    assert "`status`" in found.advice


def test_foreseen():
    assert ("unknown-subcommand", "gh pr nope") in foreseen("gh pr nope 9 --web")
    assert ("unknown-subcommand", "gh pr nope") not in foreseen("gh pr view nope")
