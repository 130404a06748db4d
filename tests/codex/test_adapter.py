import pytest

from tests.adapters import (
    DENIAL,
    NOTE,
    REWRITE,
    Adapter,
    gist,
    json_lines,
    payload_names,
    sample_history,
    write_history,
)
from tests.codex.rollout import append, mcp_item, rewritten_command

EVENTS = {
    "code_mode_post_bash_exit2": ["bash failure 2"],
    "code_mode_post_bash_success": ["bash success 0"],
    "code_mode_pre_bash": ["before ls build"],
    "post_apply_patch_success": ["edit success"],
    "post_bash_background_polled": ["bash failure 3"],
    "post_bash_exit1": ["bash failure 1"],
    "post_bash_exit127": ["bash failure 127"],
    "post_bash_exit2": ["bash failure 2"],
    "post_bash_read_missing": ["bash failure 1"],
    "post_bash_success": ["bash success 0"],
    "pre_bash": ["before echo ok"],
    "pre_apply_patch_failed": ["before app.py"],
    "pre_bash_denied": ["before make deploy"],
    "pre_bash_workdir": ["before ls"],
    "prompt_submit": ["prompt Check that the project builds"],
    "session_end": ["end"],
    "session_start": ["start startup"],
    "session_start_compact": ["start compact"],
    "session_start_resume": ["start resume"],
    "subagent_pre_bash": ["before ls docs"],
    "subagent_start": ["start subagent 01a2adec-fd3c-7120-b06e-a9e1bee123d6"],
}


@pytest.fixture
def codex():
    return Adapter("codex")


@pytest.fixture
def rollout(tmp_path):
    return write_history("codex", tmp_path)


@pytest.mark.parametrize("name", payload_names("codex"))
def test_captured_payload(codex, rollout, name):
    assert gist(codex.send(name, transcript_path=str(rollout))) == EVENTS.get(name, [])


def test_without_a_transcript_the_outcome_is_unknown(codex):
    assert gist(codex.send("post_bash_ephemeral")) == ["bash unknown"]
    assert gist(codex.send("session_start", transcript_path=None)) == ["start startup"]


def test_the_folder_is_the_calls_workdir(codex):
    assert codex.send("pre_bash_workdir")[0].call.cwd == "/home/dev/project/src"


@pytest.mark.parametrize(("megabytes", "events"), [(1, ["bash failure 2"]), (9, [])])
def test_only_the_end_of_the_transcript_is_searched(codex, tmp_path, megabytes, events):
    filler = json_lines({"payload": {"text": "call_03_0 " * 100}}) * 1024 * megabytes
    rollout = write_history("codex", tmp_path, sample_history("codex") + filler)
    assert gist(codex.send("post_bash_exit2", transcript_path=str(rollout))) == events


@pytest.mark.parametrize("name", ["post_bash_permission_denied", "pre_apply_patch_failed"])
def test_outcomes_recorded_after_their_hook_come_with_the_next(codex, rollout, name):
    codex.send(name, transcript_path=str(rollout))
    *late, _ = events = codex.send("pre_bash", transcript_path=str(rollout))
    assert gist(events) == ["bash failure 126", "edit failure", "edit failure", "before echo ok"]
    assert [(event.call.subject, event.at > 0) for event in late[:2]] == [("./app.py", True), ("app.py", True)]
    assert gist(codex.send("pre_bash", transcript_path=str(rollout))) == ["before echo ok"]


@pytest.mark.parametrize("changes", [{"agent_id": "a1"}, {"prompt": "<subagent_notification>done"}])
def test_only_a_person_prompts(codex, changes):
    assert codex.send("prompt_submit", **changes) == []


def test_answers_have_no_other_top_level_key(codex):
    denial = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": DENIAL.message}
    assert codex.answer("pre_bash", DENIAL) == {"hookSpecificOutput": denial}
    note = {"hookEventName": "PostToolUse", "additionalContext": NOTE.message}
    assert codex.answer("post_bash_exit1", NOTE) == {"hookSpecificOutput": note}
    assert codex.answer("session_end", NOTE) is None


def test_only_a_rewrite_has_the_allow_that_codex_requires(codex):
    fields = {"hookEventName": "PreToolUse", "permissionDecision": "allow", "additionalContext": REWRITE.message}
    expected = {"hookSpecificOutput": fields | {"updatedInput": {"command": REWRITE.command}}}
    assert codex.answer("pre_bash", REWRITE) == expected


def test_the_refusal_of_a_rewrite_comes_with_the_next_hook(codex, tmp_path):
    rollout = tmp_path / "rollout-1.jsonl"
    codex.answer("pre_bash", REWRITE)
    refusal = 'exec_command failed: CreateProcess { message: "Rejected(\\"approval request failed\\")" }'
    append(rollout, *rewritten_command("a", "python", refusal))
    assert gist(codex.send("pre_bash", transcript_path=str(rollout))) == ["bash aborted", "before echo ok"]


@pytest.mark.parametrize("status", ["declined", "failed"])
def test_a_command_that_was_not_approved_comes_with_the_next_hook(codex, tmp_path, status):
    rollout = tmp_path / "rollout-1.jsonl"
    item = {"type": "CommandExecution", "id": "a", "command": ["bash", "-c", "make"], "cwd": "file:///app"}
    append(rollout, {"type": "item_completed", "item": item | {"status": status}})
    assert gist(codex.send("pre_bash", transcript_path=str(rollout))) == ["bash aborted", "before echo ok"]


def test_mcp_calls_come_once_with_the_next_hook(codex, rollout):
    codex.send("pre_bash", transcript_path=str(rollout))
    append(rollout, mcp_item("a", "my-db", "query", {"q": 1}, "no q"), mcp_item("b", "my-db", "query", {"sql": 1}))
    events = codex.send("session_end", transcript_path=str(rollout))
    assert gist(events) == ["mcp failure", "mcp success", "end"]
    failure = events[0]
    assert (failure.call.subject, failure.call.arguments, failure.outcome.output) == ("my-db/query", {"q": 1}, "no q")
    assert gist(codex.send("session_end", transcript_path=str(rollout))) == ["end"]
