from tests.adapters import PROJECT, gist, json_lines, payload, read_history, sample_history, write_history


def event(kind, **data):
    return {"type": kind, "data": data, "timestamp": "2026-12-25T16:00:00Z"}


def use(name):
    hook = payload("copilot", name)
    result = {"content": hook["toolResult"]["textResultForLlm"]}
    return (
        event("tool.execution_start", toolCallId=name, toolName=hook["toolName"], arguments=hook["toolArgs"]),
        event("tool.execution_complete", toolCallId=name, success=True, result=result),
    )


def test_the_captured_session(tmp_path):
    write_history("copilot", tmp_path)
    calls = read_history("copilot", tmp_path)
    assert gist(calls) == [
        *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127"),
        *("read failure", "read success", "edit failure", "edit success", "bash aborted"),
    ]
    assert (calls[3].call.session, calls[3].call.cwd) == ("28302032-f387-4ab1-907a-f34a05b35725", PROJECT)


def test_a_hooks_note_is_not_the_commands_output(tmp_path):
    write_history("copilot", tmp_path)
    assert (
        read_history("copilot", tmp_path)[3].outcome.output == "/bin/bash: line 1: no-such-command: command not found"
    )


def test_background_jobs_count_when_they_end(tmp_path):
    message = payload("copilot", "notification_background_failed")["message"]
    notified = event("system.notification", content=f"<system_notification>\n{message}\n</system_notification>")
    jobs = json_lines(
        *use("post_bash_background"), *use("post_bash_still_running"), *use("post_read_bash_exit4"), notified
    )
    write_history("copilot", tmp_path, sample_history("copilot") + jobs)
    assert gist(read_history("copilot", tmp_path))[9:] == ["bash failure 4", "bash failure 3"]


def test_a_rewrites_outcome_is_the_corrected_calls(tmp_path):
    start, end = use("post_bash_success")
    sent = payload("copilot", "post_bash_success") | {"toolArgs": {"command": "corrected"}}
    records = json_lines(start, event("hook.start", hookType="postToolUse", input=sent), end, start, end)
    write_history("copilot", tmp_path, sample_history("copilot") + records)
    assert [each.call.subject for each in read_history("copilot", tmp_path)[9:]] == ["corrected", "echo ok"]


def test_an_mcp_call_has_the_server_that_its_record_names(tmp_path):
    start, end = use("post_mcp_success")
    start["data"] |= {"toolName": "my-db-ask", "mcpServerName": "my-db"}
    write_history("copilot", tmp_path, sample_history("copilot") + json_lines(start, end))
    assert read_history("copilot", tmp_path)[-1].call.subject == "my-db/ask"
