from tests.adapters import PROJECT, gist, read_history, sample_history, write_history
from tests.codex.rollout import append, mcp_item, rewritten_command

SESSION = "01a2adec-eb25-7c61-abe6-900870e45664"


def test_the_captured_session_has_each_call_once_in_both_modes(tmp_path):
    write_history("codex", tmp_path)
    calls = read_history("codex", tmp_path)
    assert gist(calls) == [
        *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127", "bash failure 1"),
        *("bash failure 126", "bash success 0", "bash failure 3", "edit failure", "edit success"),
        *("bash success 0", "bash failure 2", "edit failure"),
    ]
    assert (calls[6].call.subject, calls[6].call.cwd, calls[6].call.id) == ("ls", f"{PROJECT}/src", "call_07_0")
    assert calls[-1].call.subject == "app.py"


def test_a_subagents_file_belongs_to_the_parent_session(tmp_path):
    write_history("codex", tmp_path, sample_history("codex").replace(f'"session_id":"{SESSION}"', '"session_id":"p"'))
    assert {each.call.session for each in read_history("codex", tmp_path)} == {"p"}


def test_a_folder_is_decoded_from_its_url(tmp_path):
    write_history("codex", tmp_path, sample_history("codex").replace(f"file://{PROJECT}", "file:///home/zo%C3%AB%20k"))
    assert read_history("codex", tmp_path)[0].call.cwd == "/home/zoë k"


def test_a_declined_command_is_no_failure(tmp_path):
    write_history("codex", tmp_path, sample_history("codex").replace('"status":"failed"', '"status":"declined"'))
    assert gist(read_history("codex", tmp_path))[1] == "bash aborted"


def test_a_rewrite_that_left_no_item_is_left_out_and_an_mcp_call_is_not(tmp_path):
    rollout = write_history("codex", tmp_path)
    before = gist(read_history("codex", tmp_path))
    append(rollout, *rewritten_command("a", "python", "Process exited with code 126\nOutput:\nPermission denied"))
    append(rollout, mcp_item("b", "db", "query", {}, "no table"))
    assert gist(read_history("codex", tmp_path)) == [*before, "mcp failure"]
