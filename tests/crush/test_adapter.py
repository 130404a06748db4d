import os

import pytest

from tests.adapters import DENIAL, NOTE, PROJECT, Adapter, gist, payload, read_history, run_sql, write_history
from tests.crush.database import add_call, add_message

SESSION = "f9bef866-2d4d-40a8-8e58-05ff5444a12b"
CAPTURED = [
    *("bash success 0", "bash failure 1", "bash failure 2", "bash failure 127"),
    *("read failure", "read success", "edit failure"),
]


@pytest.fixture
def database(tmp_path):
    return write_history("crush", tmp_path)


@pytest.fixture
def crush(tmp_path, database):
    """An adapter that has taken in the captured session."""
    adapter = Adapter("crush", {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)})
    assert gist(adapter.send("pre-shell")) == [*CAPTURED, "before nosuchcmd --x", "start startup"]
    return adapter


def news(crush):
    return crush.send("pre-read")[:-1]


def test_history_and_hook_read_the_same_calls(tmp_path, database):
    live = Adapter("crush", {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)})
    assert news(live) == read_history("crush", tmp_path)


def test_only_new_rows_are_taken_in_from_any_session(crush, database):
    assert news(crush) == []
    request, result = payload("crush", "db-shell-exit-1-silent")
    add_message(database, "other", "assistant", request)
    add_message(database, "other", "tool", result)
    [event] = news(crush)
    assert (event.call.subject, event.call.session, event.outcome.exit_code) == ("false", "other", 1)
    assert event.at == 1798213741.999


def test_a_subagents_call_is_its_parents(crush, database):
    run_sql(database, f"INSERT INTO sessions (id, parent_session_id) VALUES ('child', '{SESSION}')")
    add_call(database, "child", "write", {"file_path": "a"})
    call = news(crush)[0].call
    assert (call.session, call.agent) == (SESSION, "child")


@pytest.mark.parametrize(
    ("name", "content", "metadata", "is_error"),
    [
        ("bash", "Tool call blocked by hook. Reason: [dejavu] BLOCK", {"hook": {"decision": "deny"}}, True),
        ("edit", "User denied permission", None, True),
        ("edit", "Error: user cancelled assistant tool calling", None, True),
        ("bash", "", {"output": "half\nCommand was aborted before completion"}, False),
    ],
)
def test_what_is_no_failure(crush, database, name, content, metadata, is_error):
    add_call(database, SESSION, name, {"command": "make", "file_path": "a"}, content, metadata, is_error)
    assert gist(news(crush)) == [f"{name} aborted"]


def test_a_background_job_counts_when_it_is_seen_to_end(crush, database):
    job = {"shell_id": "001", "command": "make all"}
    launch = {"command": "make all", "run_in_background": True}
    add_call(database, SESSION, "bash", launch, "", {"background": True, "shell_id": "001"})
    add_call(database, SESSION, "job_output", {}, "Status: running\n\n", job | {"done": False})
    add_call(database, SESSION, "job_output", {}, "Status: completed\n\nboom\nExit code 2", job | {"done": True})
    [event] = news(crush)
    assert (event.call.subject, event.outcome.output, event.outcome.exit_code) == ("make all", "boom", 2)


def test_a_result_stored_before_its_call_waits_for_it(crush, database):
    add_call(database, SESSION, "write", {"file_path": "late"})
    run_sql(database, "UPDATE messages SET role = 'pending' WHERE parts LIKE '%late%'")
    assert news(crush) == []
    run_sql(database, "UPDATE messages SET role = 'assistant' WHERE role = 'pending'")
    assert gist(news(crush)) == ["write success"]


def test_row_numbers_used_again_are_not_missed(crush, database):
    run_sql(database, "DELETE FROM messages")
    add_call(database, "next", "write", {"file_path": "a"})
    assert gist(news(crush)) == ["write success"]


def test_of_a_long_backlog_only_the_end_is_taken(crush, database):
    copy = "INSERT INTO messages SELECT * FROM messages;"
    run_sql(database, copy * 8)
    add_call(database, SESSION, "write", {"file_path": "a"})
    events = news(crush)
    assert len(events) <= 100
    assert gist(events)[-1] == "write success"


def test_the_digest_follows_a_compaction_once(crush, database):
    run_sql(database, "UPDATE sessions SET summary_message_id = 'm1'")
    assert gist(crush.send("pre-read")) == ["start compact"]
    assert crush.send("pre-read")[0].once


def test_an_unlisted_database_is_found_above_the_folder(tmp_path, database):
    (tmp_path / "app" / "src").mkdir(parents=True)
    database.parent.rename(tmp_path / "app" / ".crush")
    events = Adapter("crush", {"HOME": str(tmp_path)}).send("pre-read", cwd=str(tmp_path / "app" / "src"))
    assert gist(events)[:-1] == CAPTURED


def test_the_gates_hold_when_the_database_is_damaged(crush, database):
    database.write_bytes(b"not a database" * 100)
    assert gist(crush.send("pre-shell")) == ["before nosuchcmd --x", "start startup"]


def test_reading_leaves_no_file_behind(crush, database):
    assert list(database.parent.iterdir()) == [database]


def test_answers(crush):
    assert crush.answer("pre-shell", DENIAL) == {"decision": "deny", "reason": DENIAL.message}
    assert crush.answer("pre-shell", NOTE) == {"context": NOTE.message}


def test_a_command_that_is_moved_to_the_background_has_timed_out(crush, database):
    add_call(database, SESSION, "bash", {"command": "vite"}, "", {"background": True, "shell_id": "001"})
    assert gist(news(crush)) == ["bash failure timed out"]


def test_a_background_command_that_fails_at_once_has_failed(crush, database):
    launch = {"command": "vite", "run_in_background": True}
    add_call(database, SESSION, "bash", launch, "", {"background": True, "output": "port in use\nExit code 1"})
    assert gist(news(crush)) == ["bash failure 1"]


def test_a_relative_folder_is_inside_the_project(tmp_path, database):
    folder = {"working_directory": "web"}
    add_call(database, SESSION, "bash", {"command": "make", "working_dir": "web"}, "", folder | {"output": ""})
    job = {"shell_id": "001", "command": "make", "done": True}
    add_call(database, SESSION, "job_output", {}, "Status: completed\n\n", folder | job)
    assert [each.call.cwd for each in read_history("crush", tmp_path)[-2:]] == [os.path.normpath(f"{PROJECT}/web")] * 2
