import json

from tests.adapters import PROJECT, gist, read_history, sample_history, write_history

CALLS = [
    *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127", "bash failure timed out"),
    *("read success", "read failure", "edit failure", "edit failure"),
]


def test_a_message_written_again_counts_once(tmp_path):
    write_history("gemini", tmp_path, sample_history("gemini") * 2)
    calls = read_history("gemini", tmp_path)
    assert gist(calls) == CALLS
    assert (calls[1].call.session, calls[1].call.cwd) == ("a721725d-7126-4268-b5b0-584ba6f55c74", PROJECT)


def test_a_subagents_file_belongs_to_the_parent_session(tmp_path):
    path = write_history("gemini", tmp_path)
    (path.parent / "parent").mkdir()
    path.rename(path.parent / "parent" / "child.jsonl")
    assert {each.call.session for each in read_history("gemini", tmp_path)} == {"parent"}


def test_the_folder_comes_from_the_list_of_projects_or_is_reported_missing(tmp_path):
    (write_history("gemini", tmp_path).parents[1] / ".project_root").unlink()
    assert gist(read_history("gemini", tmp_path)) == ["line 1 of an unknown project"]
    (tmp_path / ".gemini/projects.json").write_text(json.dumps({"projects": {"/srv/app": "project"}}))
    assert read_history("gemini", tmp_path)[0].call.cwd == "/srv/app"


def test_a_denied_call_is_no_failure(tmp_path):
    denied = sample_history("gemini").replace('"error":"File not found', '"error":"Tool execution blocked: not found')
    write_history("gemini", tmp_path, denied)
    assert gist(read_history("gemini", tmp_path))[6] == "read aborted"
