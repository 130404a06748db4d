import pytest

from tests.adapters import PROJECT, Adapter, gist, payload_names

EVENTS = {
    "compacted": ["start compact"],
    "error-apply-patch-failed": ["edit failure"],
    "error-denied-by-hook": ["bash unknown"],
    "error-edit-failed": ["edit failure"],
    "error-grep-bad-regex": ["grep failure"],
    "error-read-missing": ["read failure"],
    "error-rejected-by-user": ["bash aborted"],
    "error-shell-signal": ["bash failure"],
    "error-write-failed": ["write failure"],
    "post-edit-success": ["edit success"],
    "post-glob-no-match": ["glob success"],
    "post-grep-no-match": ["grep success"],
    "post-read-success": ["read success"],
    "post-shell-aborted": ["bash aborted"],
    "post-shell-exit-1": ["bash failure 1"],
    "post-shell-exit-127": ["bash failure 127"],
    "post-shell-exit-2": ["bash failure 2"],
    "post-shell-success": ["bash success 0"],
    "post-shell-timeout": ["bash failure timed out"],
    "pre-shell": ["before echo ok"],
    "pre-edit": [f"before {PROJECT}/a.txt"],
    "prompt-submit": ["prompt fix the build"],
    "session-deleted": ["end"],
}


@pytest.fixture
def opencode():
    return Adapter("opencode")


@pytest.mark.parametrize("name", payload_names("opencode"))
def test_captured_payload(opencode, name):
    assert gist(opencode.send(name, directory=PROJECT)) == EVENTS.get(name, [])


def test_a_subagent_belongs_to_its_parent_and_its_task_is_no_prompt(opencode):
    opencode.send("session-start-subagent")
    info = opencode.payload("session-start-subagent")["input"]["event"]["properties"]["info"]
    [event] = opencode.send("pre-shell", input={"tool": "bash", "sessionID": info["id"], "callID": "c"})
    assert event.call.session == info["parentID"]
    assert opencode.send("prompt-submit", input={"sessionID": info["id"]}) == []
    [start] = opencode.read({"hook": "experimental.chat.system.transform", "input": {"sessionID": info["id"]}})
    assert (start.session, start.reason) == (info["parentID"], f"startup of {info['id']}")


def test_synthetic_parts_are_no_prompt(opencode):
    assert (
        opencode.send("prompt-submit", output={"parts": [{"type": "text", "text": "go on", "synthetic": True}]}) == []
    )


def test_the_folder_is_the_calls_workdir(opencode):
    [event] = opencode.send("pre-shell", directory="/srv/app", output={"args": {"command": "make", "workdir": "src"}})
    assert event.call.cwd == "/srv/app/src"


@pytest.mark.parametrize(
    "error", ["Tool execution aborted", "The user rejected permission to use this specific tool call."]
)
def test_a_file_tool_that_never_ran_is_no_failure(opencode, error):
    payload = opencode.payload("error-edit-failed")
    payload["input"]["event"]["properties"]["part"]["state"]["error"] = error
    assert gist(opencode.read(payload)) == ["edit aborted"]


@pytest.mark.parametrize(
    ("name", "servers", "subjects"),
    [
        ("my_tracker_find_issue", ["my", "my.tracker"], ["my_tracker/find_issue"]),
        ("note-book_amend", ["note-book"], ["note-book/amend"]),
        ("my_own_tool", ["tracker"], []),
    ],
)
def test_an_mcp_tool_is_told_by_the_name_of_its_server(opencode, name, servers, subjects):
    failure = opencode.payload("error-read-missing")
    failure["input"]["event"]["properties"]["part"]["tool"] = name
    failure["input"]["mcpServers"] = servers
    assert [event.call.subject for event in opencode.read(failure)] == subjects


def test_what_the_host_can_do_depends_on_its_version_and_on_the_bridge(opencode):
    [untold], [one], [two] = (opencode.send("pre-shell", major=major) for major in (0, 1, 2))
    assert (untold.abilities, opencode.host.abilities.rewrites) == (None, False)
    assert (one.abilities.rewrites, two.abilities.rewrites) == (True, True)
    assert "2>&1 &" in one.abilities.background
    assert "background: true" in two.abilities.background


def test_a_shell_call_carries_its_timeout_and_whether_it_is_in_the_background(opencode):
    arguments = {"command": "make", "timeout": 9000, "background": True}
    uses = ({"tool": tool, "sessionID": "s"} for tool in ("bash", "shell"))
    calls = [opencode.send("pre-shell", input=use, output={"args": arguments})[0].call for use in uses]
    assert [(call.timeout, call.background) for call in calls] == [(9, False), (9, True)]
