"""Hooks as they were wired before dejavu knew of subagents, MCP tools and fetches."""

import json

import pytest

from tests.wired import SHELL_HOSTS, USER_FILES, posix_only

NEW_EVENTS = ("SubagentStart", "subagentStart", "afterMCPExecution")
OLD_MATCHERS = {
    "claude": {"PostToolUseFailure": "Bash|PowerShell|Read|Edit|MultiEdit|NotebookEdit|Write|Glob|Grep"},
    "codex": {},
    "copilot": {"postToolUse": "bash|powershell|read_bash|read_powershell|view|edit|create|apply_patch|glob|grep|rg"},
    "crush": {"PreToolUse": "^(bash|view|edit|multiedit|write|glob|grep)$"},
    "cursor": {"postToolUse": "^(Shell|Read|Write|Grep)$"},
    "gemini": {"BeforeTool": "^run_shell_command$"},
}


def make_older(path, host):
    """Returns the events that it changed."""
    settings = json.loads(path.read_text())
    dropped = [event for event in NEW_EVENTS if settings["hooks"].pop(event, None)]
    for event, matcher in OLD_MATCHERS[host].items():
        settings["hooks"][event][0]["matcher"] = matcher
    path.write_text(json.dumps(settings))
    return [*dropped, *OLD_MATCHERS[host]]


@posix_only
@pytest.mark.parametrize("host", SHELL_HOSTS)
def test_doctor_names_what_is_missing_and_either_command_wires_it(world, cli, host):
    path = world.sandbox.home / USER_FILES[host]
    cli("install", host)
    current = json.loads(path.read_text())

    changed = make_older(path, host)
    # Codex still has hooks to approve afterwards.
    report = cli.json("doctor", "--repair", code=int(host == "codex"))
    named = " ".join(each["detail"] for each in report["repaired"] if each["check"] == "missing wiring")
    assert changed
    assert [event for event in changed if event not in named] == []
    assert json.loads(path.read_text()) == current

    make_older(path, host)
    cli("install", host)
    assert json.loads(path.read_text()) == current
