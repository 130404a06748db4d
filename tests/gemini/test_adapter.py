import json

import pytest

from tests.adapters import DENIAL, NOTE, REWRITE, Adapter, gist, payload_names

EVENTS = {
    "post-edit-failed": ["edit failure"],
    "post-edit-success": ["edit success"],
    "post-glob-no-match": ["glob success"],
    "post-grep-no-match": ["grep success"],
    "post-read-missing": ["read failure"],
    "post-read-success": ["read success"],
    "post-shell-aborted": ["bash aborted"],
    "post-shell-exit-1": ["bash failure 1"],
    "post-shell-exit-127": ["bash failure 127"],
    "post-shell-exit-2": ["bash failure 2"],
    "post-shell-signal": ["bash failure 137"],
    "post-shell-success": ["bash success 0"],
    "post-shell-success-prints-exit-code": ["bash success 0"],
    "post-shell-timeout": ["bash failure timed out"],
    "post-write-failed": ["write failure"],
    "post_mcp_is_error": ["mcp failure"],
    "post_mcp_protocol_error": ["mcp failure"],
    "post_mcp_success": ["mcp success"],
    "post_shell_rewritten_background": ["bash unknown"],
    "post_shell_rewritten_failure": ["bash failure 3"],
    "post_web_fetch": ["fetch failure"],
    "pre-shell": ["before echo ok"],
    "pre-edit": ["before a.txt"],
    "pre-shell-denied": ["before echo H_DENY"],
    "prompt-submit": ["prompt fix the build"],
    "prompt-submit-after-session-context": ["prompt fix the build"],
    "session-end": ["end"],
    "session-start": ["start startup"],
    "session-start-resume": ["start resume"],
}


@pytest.fixture
def gemini():
    return Adapter("gemini")


@pytest.mark.parametrize("name", payload_names("gemini"))
def test_captured_payload(gemini, name):
    assert gist(gemini.send(name)) == EVENTS.get(name, [])


@pytest.mark.parametrize(
    ("text", "shown", "ending", "output"),
    [
        ("Output: a\nExit Code: 9\nProcess Group PGID: 1", "a\nExit Code: 9", "bash success 0", "a\nExit Code: 9"),
        ("Output: a\nExit Code: 9\nExit Code: 2\nProcess Group PGID: 1", "", "bash failure 2", "a\nExit Code: 9"),
        ("Output: a\nExit Code: 3\nBackground PIDs: 7, 8\nProcess Group PGID: 1", "a", "bash failure 3", "a"),
        ("Output: (empty)\nExit Code: 1", "", "bash failure 1", ""),
        ("Command moved to background (PID: 7). Output hidden.", "", "bash unknown", ""),
    ],
)
def test_the_report_is_read_from_its_end(gemini, text, shown, ending, output):
    parts = [{"text": f'<untrusted_context source="shell">\n{text}\n</untrusted_context>'}]
    [event] = gemini.send("post-shell-success", tool_response={"llmContent": parts, "returnDisplay": shown})
    assert (gist([event]), event.outcome.output) == ([ending], output)


def test_the_folder_is_the_calls_own(gemini):
    [event] = gemini.send("pre-shell", tool_input={"command": "make", "dir_path": "src"})
    assert event.call.cwd == "/home/dev/project/src"


def test_answers(gemini):
    assert gemini.answer("pre-shell", DENIAL) == {"decision": "deny", "reason": DENIAL.message}
    assert gemini.answer("post-shell-exit-1", NOTE) == {"hookSpecificOutput": {"additionalContext": NOTE.message}}


def test_a_note_on_an_error_keeps_the_error(gemini):
    reason = f"File not found: /home/dev/project/missing.txt\n\n{NOTE.message}"
    assert gemini.answer("post-read-missing", NOTE) == {"decision": "deny", "reason": reason}


def test_a_rewrite_keeps_the_other_arguments_and_approves_nothing(gemini):
    answer = gemini.answer("pre-shell", REWRITE, tool_input={"command": "python", "dir_path": "src"})
    assert answer == {"hookSpecificOutput": {"tool_input": {"command": REWRITE.command, "dir_path": "src"}}}


def test_a_subagent_is_given_the_digest_in_its_task(gemini):
    call = {"tool_name": "invoke_agent", "tool_input": {"agent_name": "generalist", "prompt": "Count."}}
    [first], [second] = (gemini.send("pre-shell", **call, timestamp=moment) for moment in "12")
    assert first.reason != second.reason
    arguments = {"agent_name": "generalist", "prompt": f"Count.\n\n{NOTE.message}"}
    assert gemini.answer("pre-shell", NOTE, **call) == {"hookSpecificOutput": {"tool_input": arguments}}


@pytest.mark.parametrize(
    ("name", "error"),
    [("post_mcp_is_error", "no such table: users"), ("post_mcp_protocol_error", "MCP error -32602: unknown field q")],
)
def test_an_mcp_error_is_the_servers_own_words(gemini, name, error):
    assert gemini.send(name)[0].outcome.output == error


def transcript(folder, error, **use):
    use = {"id": "a", "status": "error", "timestamp": "2026-12-26T08:50:11.826Z", **use}
    use["result"] = [{"functionResponse": {"response": {"error": error}}}]
    path = folder / "session.jsonl"
    path.write_text(json.dumps({"type": "gemini", "toolCalls": [use]}, separators=(",", ":")) + "\n")
    return str(path)


def test_an_mcp_call_that_failed_the_hosts_check_comes_once_before_the_next(gemini, tmp_path):
    error = "params must have required property 'sql'"
    path = transcript(tmp_path, error, name="mcp_my_db_ask", displayName="ask (my_db MCP Server)", args={"q": "x"})
    failure, _ = gemini.send("post_mcp_success", transcript_path=path)
    assert (failure.call.subject, failure.outcome.output) == ("my_db/ask", error)
    assert gist(gemini.send("post_mcp_success", transcript_path=path)) == ["mcp success"]


@pytest.mark.parametrize(
    ("status", "error", "late"),
    [
        ("error", "Tool execution denied by policy.", ["bash aborted"]),
        ("cancelled", "[Operation Cancelled] Reason: User denied execution.", ["bash aborted"]),
        ("error", "Tool execution blocked: [dejavu] BLOCK", []),
    ],
)
def test_a_refusal_is_read_from_the_transcript_at_the_next_command(gemini, tmp_path, status, error, late):
    path = transcript(tmp_path, error, name="run_shell_command", args={"command": "make"}, status=status)
    assert gist(gemini.send("pre-shell", transcript_path=path)) == [*late, "before echo ok"]
