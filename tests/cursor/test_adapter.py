import json

import pytest

from tests.adapters import DENIAL, NOTE, PROJECT, Adapter, gist, payload_names

EVENTS = {
    "failure-denied-by-hook": ["bash aborted"],
    "failure-read-missing": ["read failure"],
    "failure-shell-aborted": ["bash aborted"],
    "failure-shell-exit-1": ["bash failure"],
    "failure-shell-exit-1-silent": ["bash failure 1"],
    "failure-shell-exit-127": ["bash failure"],
    "failure-shell-exit-2": ["bash failure"],
    "failure-shell-timeout": ["bash failure timed out"],
    "failure-write": ["write failure"],
    "post-shell-nonzero-unstreamed": ["bash failure 1", "start startup"],
    "post-shell-success": ["bash success 0", "start startup"],
    "pre-shell": ["before echo ok"],
    "prompt-submit": ["start startup", "prompt fix the build"],
    "session-end": ["end"],
    "session-start": ["start startup"],
}


@pytest.fixture
def cursor():
    return Adapter("cursor")


@pytest.mark.parametrize("name", payload_names("cursor"))
def test_payload(cursor, name):
    events = cursor.send(name)
    assert gist(events) == EVENTS.get(name, [])
    assert all(getattr(event, "once", True) for event in events)


@pytest.mark.parametrize(
    ("changes", "cwd"),
    [
        ({}, PROJECT),
        ({"cwd": "/srv/app"}, "/srv/app"),
        ({"cwd": "src", "tool_input": {"command": "make", "cwd": "src"}}, f"{PROJECT}/src"),
        ({"workspace_roots": ["/c:/code/app"]}, "c:/code/app"),
    ],
)
def test_the_folder_falls_back_to_the_workspace(cursor, changes, cwd):
    assert cursor.send("pre-shell", **changes)[0].call.cwd == cwd


def test_a_background_command_has_no_outcome(cursor):
    assert gist(cursor.send("post-shell-success", tool_output='{"shell_id": 1, "pid": 7}'))[0] == "bash unknown"


def test_the_digest_follows_a_compaction_once(cursor):
    cursor.send("pre-compact")
    assert gist(cursor.send("prompt-submit"))[0] == "start compact"
    assert "start compact" not in gist(cursor.send("post-shell-success"))


def test_answers(cursor):
    denial = {"permission": "deny", "user_message": DENIAL.message, "agent_message": DENIAL.message}
    assert cursor.answer("pre-shell", DENIAL) == denial
    assert cursor.answer("failure-shell-exit-1", NOTE) == {"additional_context": NOTE.message}


@pytest.mark.parametrize(
    ("name", "duration", "ending"),
    [
        ("post-shell-success", 29_000, "bash success 0"),
        ("post-shell-success", 30_004.5, "bash unknown"),
        ("post-shell-nonzero-unstreamed", 30_004.5, "bash failure 1"),
        ("failure-shell-aborted", 29_000, "bash aborted"),
        ("failure-shell-aborted", 30_000, "bash failure timed out"),
    ],
)
def test_the_duration_tells_whether_a_command_reached_its_timeout(cursor, name, duration, ending):
    assert gist(cursor.send(name, duration=duration))[0] == ending


def test_a_command_without_a_time_limit_is_in_the_background(cursor):
    assert not cursor.send("pre-shell")[0].call.background
    assert cursor.send("pre-shell", tool_input={"command": "vite", "cwd": ""})[0].call.background


@pytest.mark.parametrize(
    ("tool", "result", "ending"),
    [
        ("MCP:ask", {"content": [{"type": "text", "text": "fine"}], "isError": False}, "mcp success"),
        ("MCP:ask", {"content": [{"type": "text", "text": "no table"}], "isError": True}, "mcp failure"),
        ("MCP:ask", {"error": "unknown field"}, "mcp failure"),
        ("MCP:ask", {"permissionDenied": True, "error": "no"}, "mcp aborted"),
        ("MCP:ask", {"rejected": True, "reason": "no"}, "mcp aborted"),
        ("Fetch", {"status_code": 200}, "fetch success"),
        ("Fetch", {"status_code": 404}, "fetch failure"),
    ],
)
def test_the_outcome_of_an_mcp_call_or_a_fetch_is_inside_its_output(cursor, tool, result, ending):
    use = {"tool_name": tool, "tool_input": {"url": "https://a.test/"}, "tool_output": json.dumps(result)}
    assert gist(cursor.send("post-shell-success", **use))[0] == ending


def test_an_mcp_tools_server_comes_from_the_event_before(cursor):
    cursor.send("post-shell-success", hook_event_name="afterMCPExecution", tool_name="ask", mcp_server_name="db")
    assert cursor.send("post-shell-success", tool_name="MCP:ask")[0].call.subject == "db/ask"
