from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from tests.adapters import DENIAL, NOTE, REWRITE, Adapter, gist, json_lines, payload, payload_names, write_history

EVENTS = {
    "pascal_post_bash_exit2": ["bash failure 2"],
    "pascal_post_bash_success": ["bash success 0"],
    "pascal_post_view_missing": ["read failure"],
    "pascal_pre_bash": ["before echo ok"],
    "pascal_pre_apply_patch": ["before app.py"],
    "pre_apply_patch": ["before app.py"],
    "pascal_prompt_submit": ["prompt Check that the project builds"],
    "pascal_session_end": ["end"],
    "pascal_session_start": ["start new"],
    "post_apply_patch_failed": ["edit failure"],
    "post_bash_background": ["bash unknown"],
    "post_bash_exit1": ["bash failure 1"],
    "post_bash_exit127": ["bash failure 127"],
    "post_bash_exit2": ["bash failure 2"],
    "post_bash_large_output": ["bash failure 4"],
    "post_bash_rewritten_background": ["bash unknown"],
    "post_bash_rewritten_wait": ["bash unknown"],
    "post_bash_still_running": ["bash unknown"],
    "post_bash_success": ["bash success 0"],
    "post_create_failed": ["write failure"],
    "post_edit_failed": ["edit failure"],
    "post_edit_success": ["edit success"],
    "post_glob_failed": ["glob failure"],
    "post_grep_failed": ["grep failure"],
    "post_mcp_is_error": ["mcp failure"],
    "post_mcp_protocol_error": ["mcp failure"],
    "post_mcp_success": ["mcp success"],
    "post_rg_failed": ["grep failure"],
    "post_view_missing": ["read failure"],
    "post_view_success": ["read success"],
    "pre_bash": ["before echo ok"],
    "pre_bash_denied": ["before make deploy"],
    "prompt_submit": ["prompt Check that the project builds"],
    "session_end": ["end"],
    "session_start": ["start new"],
    "session_start_resume": ["start resume"],
    "subagent_post_bash_exit2": ["bash failure 2"],
    "subagent_pre_bash": ["before ls docs"],
    "subagent_start": ["start subagent 4e13ff52-7fb3-431e-b7bb-a06581edb915"],
}
SESSION = "efdb8ea8-f82e-442f-88eb-9b6785fd3833"


@pytest.fixture
def copilot():
    return Adapter("copilot")


def send(copilot, name, **changes):
    """With the event's name as the argument, since a camelCase payload does not hold it."""
    arguments = {
        "pre_compact": "preCompact",
        "pre_": "preToolUse",
        "post_": "postToolUseFailure" if "error" in payload("copilot", name) else "postToolUse",
        "prompt_": "userPromptSubmitted",
        "session_start": "sessionStart",
        "session_end": "sessionEnd",
    }
    if name == "subagent_start":
        return copilot.send(name, "subagentStart", **changes)
    matching = [event for part, event in arguments.items() if name.removeprefix("subagent_").startswith(part)]
    return copilot.send(name, *matching[:1], **changes)


@pytest.mark.parametrize("name", payload_names("copilot"))
def test_captured_payload(copilot, name):
    assert gist(send(copilot, name)) == EVENTS.get(name, [])


def test_subagents_of_any_depth_belong_to_the_persons_session(copilot):
    [child] = send(copilot, "subagent_pre_bash")
    parent = payload("copilot", "subagent_pre_bash")["agentId"]
    [grandchild] = send(copilot, "subagent_pre_bash", sessionId="deeper", parentAgentId=parent)
    assert child.call.session == grandchild.call.session == SESSION


def test_only_the_last_line_gives_the_exit_code(copilot):
    text = "<shellId: 9 completed with exit code 9>\n<shellId: 0 completed with exit code 0>"
    [event] = send(copilot, "post_bash_success", toolResult={"resultType": "success", "textResultForLlm": text})
    assert (event.outcome.exit_code, event.outcome.output) == (0, "<shellId: 9 completed with exit code 9>")


@pytest.mark.parametrize(
    ("launch", "ending", "code"),
    [
        ("post_bash_background", "notification_background_failed", 3),
        ("post_bash_still_running", "post_read_bash_exit4", 4),
    ],
)
def test_a_background_job_ends_once_with_its_command(copilot, launch, ending, code):
    send(copilot, launch)
    [event] = send(copilot, ending)
    assert (event.call.subject, event.outcome.exit_code) == (payload("copilot", launch)["toolArgs"]["command"], code)
    assert send(copilot, ending) == []


def test_the_end_of_long_output_is_read_from_where_it_was_saved(copilot, tmp_path):
    result = payload("copilot", "post_bash_large_output")["toolResult"]
    text = result["textResultForLlm"].replace("/home/dev/temp", str(tmp_path))
    Path(text.splitlines()[0].partition("Saved to: ")[2]).write_text("1\n" * 50_000 + "error: last line")
    [event] = send(copilot, "post_bash_large_output", toolResult=result | {"textResultForLlm": text})
    assert event.outcome.output.endswith("error: last line")


def test_the_digest_follows_a_compaction_once(copilot):
    send(copilot, "pre_compact")
    assert gist(send(copilot, "subagent_post_bash_exit2")) == ["bash failure 2"]
    assert gist(send(copilot, "post_bash_success")) == ["bash success 0", "start compact"]
    assert gist(send(copilot, "post_bash_success")) == ["bash success 0"]


def test_arguments_may_be_json_text(copilot):
    assert gist(send(copilot, "pre_bash", toolArgs='{"command": "make"}')) == ["before make"]


def test_a_notification_is_not_a_prompt(copilot):
    assert send(copilot, "prompt_submit", prompt="<system_notification>\nShell command has exited") == []


def test_answers(copilot):
    denial = {"permissionDecision": "deny", "permissionDecisionReason": DENIAL.message}
    assert copilot.answer("pre_bash", DENIAL, "preToolUse") == copilot.answer("pascal_pre_bash", DENIAL) == denial
    assert copilot.answer("session_start", NOTE, "sessionStart") == {"additionalContext": NOTE.message}


def test_a_note_says_that_the_command_failed(copilot):
    note = f"{NOTE.message}\nThe command failed with exit code 2."
    assert copilot.answer("post_bash_exit2", NOTE, "postToolUse") == {"additionalContext": note}


def test_a_rewrite_keeps_the_other_arguments_and_approves_nothing(copilot):
    answer = copilot.answer("pre_bash", REWRITE, "preToolUse", toolArgs='{"command": "python", "mode": "async"}')
    arguments = {"command": REWRITE.command, "mode": "async"}
    assert answer == {"modifiedArgs": arguments, "additionalContext": REWRITE.message}


@pytest.mark.parametrize(
    ("name", "subject"), [("my-db-run_sql", "my-db/run_sql"), ("docs-resolve-id", "docs/resolve-id")]
)
def test_an_mcp_tools_server_is_guessed_from_its_name(copilot, name, subject):
    assert send(copilot, "post_mcp_success", toolName=name)[0].call.subject == subject


def test_the_server_that_an_error_names_is_kept_for_the_call_that_works(copilot):
    [failure] = send(copilot, "post_mcp_is_error", toolName="my-db-ask", error="MCP server 'my-db': no table")
    [success] = send(copilot, "post_mcp_success", toolName="my-db-ask")
    assert (failure.call.subject, success.call.subject) == ("my-db/ask", "my-db/ask")
    assert failure.outcome.output == "no table"


ASKED = {"permissionRequest": {"kind": "shell", "toolCallId": "a", "fullCommandText": "make deploy"}}
BY_RULE = "Permission to run this tool was denied due to the following rules: `shell(python3:*)`"


@pytest.mark.parametrize(
    ("asked", "message", "seconds_later", "refused"),
    [
        (ASKED, "Permission denied because no interactive user response was available.", 1, ["make deploy"]),
        ({}, BY_RULE, 1, [REWRITE.command]),
        ({}, BY_RULE, -5, []),
        ({}, "Denied by preToolUse hook: [dejavu] BLOCK", 1, []),
    ],
)
def test_a_refusal_is_read_from_the_transcript_at_the_next_command(tmp_path, asked, message, seconds_later, refused):
    copilot = Adapter("copilot", {"COPILOT_HOME": str(tmp_path / ".copilot")})
    copilot.answer("pre_bash", REWRITE, "preToolUse")
    at = (datetime.now(UTC) + timedelta(seconds=seconds_later)).isoformat()
    denial = {"toolCallId": "a", "error": {"code": "denied", "message": message}}
    records = (("permission.requested", asked), ("tool.execution_complete", denial))
    lines = json_lines(*({"type": kind, "data": data, "timestamp": at} for kind, data in records))
    write_history("copilot", tmp_path, lines, name=SESSION)

    *late, _ = send(copilot, "pre_bash")

    assert [(event.call.subject, event.outcome.status) for event in late] == [(each, "aborted") for each in refused]
    assert gist(send(copilot, "pre_bash")) == ["before echo ok"]
