import pytest

from tests.adapters import PROJECT, gist, read_history, run_sql, sample_history, write_history
from tests.wired import put

CALLS = [
    *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127", "bash failure timed out"),
    *("read failure", "edit failure", "bash unknown"),
]


def test_the_captured_session(tmp_path):
    write_history("opencode", tmp_path)
    calls = read_history("opencode", tmp_path)
    assert gist(calls) == CALLS
    assert (calls[1].call.id, calls[1].call.cwd, calls[1].at) == ("call_3_0", PROJECT, 1798213610.587)


def test_subagents_of_any_depth_belong_to_the_persons_session(tmp_path):
    ancestors = "INSERT INTO session (id, parent_id, directory) VALUES ('root', NULL, '/'), ('middle', 'root', '/')"
    run_sql(write_history("opencode", tmp_path), f"UPDATE session SET parent_id = 'middle'; {ancestors}")
    assert {each.call.session for each in read_history("opencode", tmp_path)} == {"root"}


def test_the_database_can_be_chosen(tmp_path):
    moved = write_history("opencode", tmp_path).rename(tmp_path / "elsewhere.db")
    assert gist(read_history("opencode", tmp_path, OPENCODE_DB=str(moved))) == CALLS


def test_a_damaged_row_is_reported_and_the_rest_is_read(tmp_path):
    run_sql(write_history("opencode", tmp_path), "UPDATE part SET data = substr(data, 1, 40) WHERE rowid = 3")
    assert gist(read_history("opencode", tmp_path)) == ["row 3 cut off or damaged", *CALLS[1:]]


def test_calls_copied_into_a_fork_are_left_out(tmp_path):
    run_sql(write_history("opencode", tmp_path), "UPDATE session SET time_created = 1798213612500")
    assert gist(read_history("opencode", tmp_path)) == CALLS[5:]


@pytest.mark.parametrize(
    ("file", "settings"),
    [
        (".config/opencode/opencode.json", '{"mcp": {"my.tracker": {}}}'),
        ("opencode.jsonc", '\ufeff{"mcp": {"servers": {"my.tracker": {},}}} // ours\r\n'),
    ],
)
def test_mcp_calls_are_told_by_the_servers_in_the_settings(tmp_path, file, settings):
    text = sample_history("opencode").replace('"tool":"read"', '"tool":"my_tracker_find_issue"')
    write_history("opencode", tmp_path, text, project=tmp_path / "app")
    assert "mcp failure" not in gist(read_history("opencode", tmp_path))
    put(tmp_path / file, settings)
    [call] = (event.call for event in read_history("opencode", tmp_path) if event.call.tool == "mcp")
    assert (call.subject, list(call.arguments)) == ("my_tracker/find_issue", ["filePath"])
