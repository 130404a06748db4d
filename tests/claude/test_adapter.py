import pytest

from dejavu.core import Call
from tests.adapters import DENIAL, NOTE, PROJECT, REWRITE, Adapter, gist, payload_names

EVENTS = {
    "batch_edit_failed": ["edit failure"],
    "batch_write_failed": ["write failure"],
    "post_bash_background": ["bash unknown"],
    "post_bash_exit1": ["bash failure 1"],
    "post_bash_exit127": ["bash failure 127"],
    "post_bash_exit2": ["bash failure 2"],
    "post_bash_grep_no_match": ["bash failure 1"],
    "post_bash_large_output": ["bash failure 4"],
    "post_bash_rewritten_background": ["bash unknown"],
    "post_bash_rewritten_timeout": ["bash failure timed out"],
    "post_bash_success": ["bash success 0"],
    "post_bash_timeout_backgrounded": ["bash failure timed out"],
    "post_bash_timeout_killed": ["bash failure 143 timed out"],
    "post_edit_success": ["edit success"],
    "post_glob_failed": ["glob failure"],
    "post_grep_failed": ["grep failure"],
    "post_mcp_is_error": ["mcp failure"],
    "post_mcp_protocol_error": ["mcp failure"],
    "post_mcp_success": ["mcp success"],
    "post_read_missing": ["read failure"],
    "post_read_success": ["read success"],
    "post_webfetch_failure": ["fetch failure"],
    "post_write_success": ["write success"],
    "pre_bash": ["before echo ok"],
    "pre_bash_denied": ["before make deploy"],
    "pre_edit": [f"before {PROJECT}/app.py"],
    "prompt_submit": ["prompt Check that the project builds"],
    "session_end": ["end"],
    "session_start": ["start startup"],
    "session_start_compact": ["start compact"],
    "session_start_resume": ["start resume"],
    "subagent_post_bash_exit2": ["bash failure 2"],
    "subagent_pre_bash": ["before ls docs"],
    "subagent_start": ["start subagent ad5be5e43a5918603"],
}


@pytest.fixture
def claude():
    return Adapter("claude")


@pytest.mark.parametrize("name", payload_names("claude"))
def test_captured_payload(claude, name):
    assert gist(claude.send(name)) == EVENTS.get(name, [])


def test_a_subagents_failure_is_its_parents(claude):
    [event] = claude.send("subagent_post_bash_exit2")
    session = claude.payload("session_start")["session_id"]
    assert event.call == Call("bash", "ls docs", session, PROJECT, "toolu_21_0", agent="ad5be5e43a5918603")
    assert event.outcome.output == "ls: cannot access 'docs': No such file or directory"


def test_a_failed_edit_has_its_error_without_the_tags(claude):
    [event] = claude.send("batch_edit_failed")
    assert event.outcome.output == "String to replace not found in file.\nString: absent"


def test_a_files_content_is_never_output(claude):
    assert claude.send("post_read_success")[0].outcome.output == ""


@pytest.mark.parametrize(
    "changes",
    [
        {"is_interrupt": True},
        {"error": "Exit code 137\n[Request interrupted by user for tool use]"},
        {"error": "Permission to use Bash has been denied."},
    ],
)
def test_an_interrupted_or_refused_command_is_no_failure(claude, changes):
    assert gist(claude.send("post_bash_exit1", **changes)) == ["bash aborted"]


@pytest.mark.parametrize("error", ["InputValidationError: no file_path", "Cancelled: parallel tool call errored"])
def test_an_edit_that_never_ran_is_no_failure(claude, error):
    batch = claude.payload("batch_edit_failed")
    batch["tool_calls"][0]["tool_response"] = f"<tool_use_error>{error}</tool_use_error>"
    assert gist(claude.read(batch)) == ["edit aborted"]


def notification(claude, *replacements):
    prompt = claude.payload("prompt_submit_background_failed")["prompt"]
    for old, new in replacements:
        prompt = prompt.replace(old, new)
    return claude.send("prompt_submit_background_failed", prompt=prompt)


def test_a_background_job_ends_once_with_its_command_and_output(claude, tmp_path):
    (tmp_path / "out").write_text("late\n\n[exited with code 3]\n")
    path = claude.payload("post_bash_background")["tool_response"]["backgroundOutputPath"]
    claude.send("post_bash_background")
    [event] = notification(claude, (path, str(tmp_path / "out")))
    assert (event.call.subject, event.call.id) == ("sleep 1; echo late; exit 3", "toolu_07_0")
    assert (event.outcome.exit_code, event.outcome.output) == (3, "late\n")
    assert notification(claude) == []


def test_a_command_moved_to_the_background_can_still_succeed(claude):
    claude.send("post_bash_timeout_backgrounded")
    ending = ("failed with exit code 3", "completed (exit code 0)"), (">failed<", ">completed<")
    assert gist(notification(claude, ("b12feu2kb", "bmql68e5k"), *ending)) == ["bash success 0"]


def test_a_killed_job_is_no_evidence(claude):
    claude.send("post_bash_background")
    assert notification(claude, (">failed<", ">killed<")) == []


def test_a_subagents_task_is_not_a_prompt(claude):
    assert claude.send("prompt_submit", agent_id="a1") == []


def test_answers_name_the_event_that_fired(claude):
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": DENIAL.message}
    assert claude.answer("pre_bash", DENIAL) == {"hookSpecificOutput": denial}
    note = {"hookEventName": "PostToolBatch", "additionalContext": NOTE.message}
    assert claude.answer("batch_edit_failed", NOTE) == {"hookSpecificOutput": note}


def test_a_rewrite_keeps_the_other_arguments_and_approves_nothing(claude):
    answer = claude.answer("pre_bash", REWRITE, tool_input={"command": "python", "timeout": 5})
    updated = {"command": REWRITE.command, "timeout": 5}
    fields = {"hookEventName": "PreToolUse", "updatedInput": updated, "additionalContext": REWRITE.message}
    assert answer == {"hookSpecificOutput": fields}


@pytest.mark.parametrize(
    "result",
    [
        "Permission to use Bash with command make has been denied.",
        "This command requires approval",
        "The user doesn't want to proceed with this tool use.",
    ],
)
def test_a_refused_command_shows_in_the_batch(claude, result):
    batch = claude.payload("batch_bash_denied")
    batch["tool_calls"][0]["tool_response"] = result
    assert gist(claude.read(batch)) == ["bash aborted"]


def test_the_end_of_a_job_that_timed_out_is_no_echo_of_its_timeout(claude):
    [timeout] = claude.send("post_bash_timeout_backgrounded", tool_name="PowerShell")
    [ending] = notification(claude, ("b12feu2kb", "bmql68e5k"))
    assert ending.call.id != timeout.call.id
    assert ending.call.shell == timeout.call.shell == "powershell"


def test_a_fetch_that_brings_an_error_status_has_failed(claude):
    response = {"code": 404, "codeText": "Not Found", "result": "The server returned HTTP 404 Not Found."}
    [event] = claude.send("post_webfetch_failure", hook_event_name="PostToolUse", tool_response=response)
    assert (event.outcome.status, event.outcome.output) == ("failure", "HTTP 404 Not Found")
