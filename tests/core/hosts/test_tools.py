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
