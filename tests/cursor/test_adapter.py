import pytest

from tests.adapters import DENIAL, NOTE, PROJECT, Adapter, gist, payload_names

EVENTS = {
    "failure-denied-by-hook": ["bash aborted"],
    "failure-read-missing": ["read failure"],
    "failure-shell-aborted": ["bash aborted"],
    "failure-shell-exit-1": ["bash failure"],
    "failure-shell-exit-1-silent": ["bash failure 1"],
    "failure-shell-exit-127": ["bash failure"],
    "failure-shell-exit-2": ["bash failure"],
    "failure-shell-timeout": ["bash failure timed out"],
    "failure-write": ["write failure"],
    "post-shell-nonzero-unstreamed": ["bash failure 1", "start startup"],
    "post-shell-success": ["bash success 0", "start startup"],
    "pre-shell": ["before echo ok"],
    "prompt-submit": ["start startup", "prompt fix the build"],
    "session-end": ["end"],
    "session-start": ["start startup"],
}


@pytest.fixture
def cursor():
    return Adapter("cursor")


@pytest.mark.parametrize("name", payload_names("cursor"))
def test_payload(cursor, name):
    events = cursor.send(name)
    assert gist(events) == EVENTS.get(name, [])
    assert all(getattr(event, "once", True) for event in events)


@pytest.mark.parametrize(
    ("changes", "cwd"),
    [
        ({}, PROJECT),
        ({"cwd": "/srv/app"}, "/srv/app"),
        ({"cwd": "src", "tool_input": {"command": "make", "cwd": "src"}}, f"{PROJECT}/src"),
        ({"workspace_roots": ["/c:/code/app"]}, "c:/code/app"),
    ],
)
def test_the_folder_falls_back_to_the_workspace(cursor, changes, cwd):
    assert cursor.send("pre-shell", **changes)[0].call.cwd == cwd


def test_a_background_command_has_no_outcome(cursor):
    assert gist(cursor.send("post-shell-success", tool_output='{"shell_id": 1, "pid": 7}'))[0] == "bash unknown"


def test_the_digest_follows_a_compaction_once(cursor):
    cursor.send("pre-compact")
    assert gist(cursor.send("prompt-submit"))[0] == "start compact"
    assert "start compact" not in gist(cursor.send("post-shell-success"))


def test_answers(cursor):
    denial = {"permission": "deny", "user_message": DENIAL.message, "agent_message": DENIAL.message}
    assert cursor.answer("pre-shell", DENIAL) == denial
    assert cursor.answer("failure-shell-exit-1", NOTE) == {"additional_context": NOTE.message}
