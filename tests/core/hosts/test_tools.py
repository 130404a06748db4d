import pytest

from dejavu.core import Outcome
from dejavu.core.hosts import Tools, ended

TOOLS = Tools({"sh": ("bash", "line"), "patch": ("edit", "text")}, workdir="in")
PATCH = "*** Begin Patch\r\n*** Update File: a.py\r\n+*** Add File: quoted\r\n*** Add File: b c.py\r\n*** End Patch"


@pytest.mark.parametrize(
    ("name", "arguments"), [("other", {"line": "ls"}), ("sh", {"line": 3}), ("sh", None), ("sh", "{")]
)
def test_no_call_without_a_watched_tool_and_a_subject(name, arguments):
    assert TOOLS.calls(name, arguments, "s", "/app") == []


@pytest.mark.parametrize("arguments", [PATCH, {"text": PATCH}])
def test_a_patch_is_one_call_for_each_file(arguments):
    calls = TOOLS.calls("patch", arguments, "s", "/app", "id")
    assert [(call.subject, call.id) for call in calls] == [("a.py", "id"), ("b c.py", "id:1")]


def test_a_patch_succeeds_for_every_file_and_fails_for_one():
    calls = TOOLS.calls("patch", PATCH, "s", "/app")
    assert len(ended(calls, Outcome("success"))) == 2
    assert [event.call.subject for event in ended(calls, Outcome("failure", "/app/b c.py exists"))] == ["b c.py"]


RICH = Tools(
    {"sh": ("bash", "line"), "pwsh": ("powershell", "line"), "web": ("fetch", "prompt")},
    background={"mode": "async", "detach": True},
    timeout="limit",
    mcp=r"mcp__(?P<server>.+?)__(?P<tool>.+)",
)


@pytest.mark.parametrize(
    ("arguments", "background", "timeout"),
    [
        ({}, False, None),
        ({"mode": "sync", "detach": False, "limit": 1500}, False, 1.5),
        ({"mode": "async", "limit": 0}, True, None),
        ({"detach": True, "limit": "soon"}, True, None),
        ({"limit": 10**400}, False, None),
    ],
)
def test_a_shell_call_carries_how_it_is_waited_for(arguments, background, timeout):
    [call] = RICH.calls("sh", {"line": "vite", **arguments}, "s", "/app")
    assert (call.background, call.timeout, call.shell) == (background, timeout, "")


def test_powershell_is_the_shell_tool_in_another_dialect():
    [call] = RICH.calls("pwsh", {"line": "dir"}, "s", "/app")
    assert (call.tool, call.shell) == ("bash", "powershell")


@pytest.mark.parametrize(("name", "told"), [("mcp__my_db__run__sql", ""), ("my_db_run__sql", "my_db/run__sql")])
def test_an_mcp_call_names_its_server_and_keeps_its_arguments(name, told):
    [call] = RICH.calls(name, '{"q": "x"}', "s", "/app", mcp=told)
    assert (call.tool, call.subject, call.arguments) == ("mcp", "my_db/run__sql", {"q": "x"})


def test_a_fetch_is_of_the_first_url():
    [call] = RICH.calls("web", {"prompt": "Read https://a.test/b?c=d, then http://e.test"}, "s", "/app")
    assert (call.tool, call.subject) == ("fetch", "https://a.test/b?c=d")
    assert RICH.calls("web", {"prompt": "Read the docs"}, "s", "/app") == []
