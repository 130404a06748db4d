import json

import pytest

from tests.adapters import PROJECT, gist, json_lines, payload, read_history, sample_history, write_history

CALLS = [
    *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127", "bash failure 1"),
    *("read failure", "read success", "edit failure", "edit success"),
]


def record(kind, content, **fields):
    common = {"sessionId": "s", "cwd": PROJECT, "timestamp": "2026-12-25T10:00:00Z"}
    return {"type": kind, "message": {"content": content}, **common, **fields}


def test_the_captured_session_without_its_denied_calls(tmp_path):
    write_history("claude", tmp_path)
    calls = read_history("claude", tmp_path)
    assert gist(calls) == CALLS
    assert (calls[0].call.id, calls[0].call.cwd, calls[0].at) == ("toolu_01_0", PROJECT, 1798214177.291)


def test_subagents_are_found_in_a_moved_config_folder(tmp_path):
    path = tmp_path / "profile/projects/-project/session/subagents/agent-1.jsonl"
    path.parent.mkdir(parents=True)
    path.write_bytes(sample_history("claude").encode())
    assert gist(read_history("claude", tmp_path, CLAUDE_CONFIG_DIR=str(tmp_path / "profile"))) == CALLS


@pytest.mark.parametrize("mark", [{"requestSessionId": "origin"}, {"forkedFrom": {"sessionId": "origin"}}])
def test_calls_copied_into_a_fork_stay_those_of_their_origin(tmp_path, mark):
    records = [json.loads(line) | mark for line in sample_history("claude").splitlines()]
    write_history("claude", tmp_path, json_lines(*records))
    assert {each.call.session for each in read_history("claude", tmp_path)} == {"origin"}


def test_a_background_job_counts_when_it_ends(tmp_path):
    launch = payload("claude", "post_bash_background")
    use = {"type": "tool_use", "id": "t", "name": "Bash", "input": launch["tool_input"]}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "Command running in background"}
    ending = record("user", payload("claude", "prompt_submit_background_failed")["prompt"])
    started = record("assistant", [use]), record("user", [result], toolUseResult=launch["tool_response"])
    write_history("claude", tmp_path, json_lines(*started, ending, ending))
    assert gist(read_history("claude", tmp_path)) == ["bash failure 3"]


def attachment(**fields):
    return {"type": "attachment", "attachment": {"hookEvent": "PreToolUse", "toolUseID": "t", **fields}}


ANSWER = attachment(stdout=json.dumps({"hookSpecificOutput": {"updatedInput": {"command": "python3"}}}))
MESSAGE = attachment(content=["[dejavu] AUTOFIX"])


@pytest.mark.parametrize(
    ("hooks", "marks", "credited"),
    [
        ([ANSWER, MESSAGE], {"executedInput": {"sources": ["settings-hook"]}}, ["python3"]),
        ([MESSAGE], {}, []),
        ([], {"executedInput": {"sources": ["settings-hook"]}}, []),
        ([], {}, ["python"]),
    ],
)
def test_a_rewrites_outcome_is_never_the_originals(tmp_path, hooks, marks, credited):
    use = {"type": "tool_use", "id": "t", "name": "Bash", "input": {"command": "python"}}
    result = record("user", [{"type": "tool_result", "tool_use_id": "t", "content": "ok"}], **marks)
    write_history("claude", tmp_path, json_lines(record("assistant", [use]), *hooks, result))
    assert [each.call.subject for each in read_history("claude", tmp_path)] == credited


def test_an_mcp_error_is_read_without_the_hosts_hint(tmp_path):
    use = {"type": "tool_use", "id": "t", "name": "mcp__db__query", "input": {"q": "x"}}
    text = "sql: Field required\n\nThis tool's input schema was not in your prompt when you called it."
    result = {"type": "tool_result", "tool_use_id": "t", "content": text, "is_error": True}
    write_history("claude", tmp_path, json_lines(record("assistant", [use]), record("user", [result])))
    [event] = read_history("claude", tmp_path)
    assert (event.call.subject, event.outcome.output) == ("db/query", "sql: Field required")


def test_each_command_of_a_message_starts_where_the_last_one_ended(tmp_path):
    uses = [{"type": "tool_use", "id": line, "name": "Bash", "input": {"command": line}} for line in ("cd web", "ls")]
    results = [[{"type": "tool_result", "tool_use_id": use["id"], "content": ""}] for use in uses]
    records = [record("assistant", uses), *(record("user", result, cwd=f"{PROJECT}/web") for result in results)]
    write_history("claude", tmp_path, json_lines(*records))
    assert [each.call.cwd for each in read_history("claude", tmp_path)] == [PROJECT, f"{PROJECT}/web"]
