"""The bridge as version 1 calls it, with a stand-in child. tests/contract has it with the real one."""

import os
import sys
import time

import pytest

from tests.adapters import Adapter, payload
from tests.opencode.bridge import needs_node
from tests.opencode.conftest import CHILD
from tests.wired import posix_only

pytestmark = needs_node


def denial(plugins, command):
    return plugins.call("tool.execute.before", {"tool": "bash"}, {"args": {"command": command}})[1]


def digest(plugins, session="s"):
    return plugins.call("experimental.chat.system.transform", {"sessionID": session}, {"system": []})[0]["system"]


def is_gone(pid):
    for _ in range(100):
        try:
            os.kill(pid, 0)
        except ProcessLookupError:
            return True
        time.sleep(0.05)
    return False


def test_one_child_answers_every_hook(load, requests, sandbox):
    plugins = load()
    assert denial(plugins, "make") == denial(plugins, "babble") == "ビルド ✓"
    assert plugins.call(**payload("opencode", "post-shell-exit-1"))[0]["output"] == "boom\n\n\na note"
    assert {(each["pid"], each["directory"]) for each in requests()} == {(requests()[0]["pid"], str(sandbox.project))}


def test_a_note_on_a_prompt_is_a_whole_synthetic_part(load):
    prompt, added = load().call(**payload("opencode", "prompt-submit"))[0]["parts"]
    assert added == prompt | {"id": prompt["id"] + "d", "text": "a note", "synthetic": True}


def test_the_digest_is_on_every_request_and_asked_for_again_after_compaction(load, requests):
    plugins, compacted = load(), payload("opencode", "compacted")
    session = compacted["input"]["event"]["properties"]["sessionID"]
    assert digest(plugins, session) == digest(plugins, session) == ["a note"]
    assert len(requests()) == 1
    plugins.call(**compacted)
    assert digest(plugins, session) == ["a note"]
    assert len(requests()) == 2


def test_loaded_twice_it_gives_one_digest(load):
    assert digest(load(copies=2)) == ["a note"]


def test_of_the_event_channel_only_errors_are_sent_and_their_note_is_on_every_request(load, requests):
    plugins, failure = load(), payload("opencode", "error-read-missing")
    for event in (payload("opencode", "event-shell-exit-1"), payload("opencode", "session-idle"), failure, failure):
        plugins.call(**event)
    part = failure["input"]["event"]["properties"]["part"]
    for _ in range(2):
        output, _ = plugins.call("experimental.chat.messages.transform", {}, {"messages": [{"parts": [part]}]})
        assert output["messages"][0]["parts"][0]["state"]["error"] == f"{part['state']['error']}\n\na note"
    assert [each["input"] for each in requests()] == [failure["input"] | {"mcpServers": ["my.tracker"]}]


def test_an_error_just_before_the_exit_is_not_lost(load, requests):
    plugins = load()
    plugins.call(**payload("opencode", "error-read-missing"))
    plugins.call("dispose")
    assert requests()[0]["hook"] == "event"


def test_a_child_that_dies_costs_one_verdict(load):
    plugins = load()
    assert [denial(plugins, command) for command in ("make", "die", "make")] == ["ビルド ✓", None, "ビルド ✓"]


@posix_only
def test_a_child_that_hangs_is_ended_and_not_waited_for_again(load, requests):
    plugins = load()
    assert [denial(plugins, command) for command in ("make", "hang", "make")] == ["ビルド ✓", None, None]
    _, hung = requests()
    assert is_gone(hung["pid"])


@posix_only
def test_a_child_that_starts_slowly_holds_up_one_call_and_the_digest_comes_later(load, requests, sandbox):
    wait = 'until [ -e go ]; do sleep 0.05; done; exec "$@"'
    plugins = load(["sh", "-c", wait, "sh", *CHILD], deadline_ms=1000)
    assert (digest(plugins), denial(plugins, "make")) == ([], None)
    (sandbox.project / "go").touch()
    assert any(digest(plugins) or time.sleep(0.05) for _ in range(200))
    assert denial(plugins, "make") == "ビルド ✓"
    assert [request["pid"] for request in requests()] == [requests()[0]["pid"]] * 3


@posix_only
def test_a_child_that_never_answers_is_ended(load, sandbox):
    plugins = load(["sh", "-c", "echo $$ > pid; exec sleep 60"], deadline_ms=500, rest_ms=500)
    assert denial(plugins, "make") is None
    assert is_gone(int((sandbox.project / "pid").read_text()))


@posix_only
def test_the_child_ends_with_the_host(load, requests):
    plugins = load()
    denial(plugins, "make")
    plugins.call("dispose")
    assert is_gone(requests()[0]["pid"])


@posix_only
def test_an_idle_child_is_ended_and_the_next_call_starts_another(load, requests):
    plugins = load(idle_ms=1500)
    denial(plugins, "make")
    assert is_gone(requests()[0]["pid"])
    assert denial(plugins, "make") == "ビルド ✓"


@pytest.mark.parametrize("argv", [["/no/such/python"], [sys.executable, "no-such-script.py"], [""]])
def test_without_a_child_every_hook_changes_nothing(load, argv):
    plugins = load(argv)
    for name in ("pre-shell", "post-shell-exit-1", "prompt-submit", "error-read-missing", "session-start"):
        sent = payload("opencode", name)
        assert plugins.call(**sent) == (sent.get("output"), None)
    assert digest(plugins) == []


def test_arguments_of_an_unknown_shape_throw_nothing(load):
    plugins = load([sys.executable, "-c", ""])
    transforms = ("experimental.chat.system.transform", "experimental.chat.messages.transform")
    for hook in ("tool.execute.before", "tool.execute.after", "chat.message", "event", *transforms):
        assert plugins.call(hook, None, None) == (None, None)


def test_a_rewrite_keeps_the_other_arguments_and_its_refusal_is_the_new_commands(load, requests):
    plugins, refusal = load(), payload("opencode", "error-rejected-by-user")
    part = refusal["input"]["event"]["properties"]["part"]
    arguments = part["state"]["input"] = {"command": "python -V", "timeout": 9000}
    use = {"tool": "bash", "sessionID": part["sessionID"], "callID": part["callID"]}

    output, _ = plugins.call("tool.execute.before", use, {"args": arguments})
    plugins.call(**refusal)
    plugins.call("dispose")

    assert output == {"args": {"command": "python3 -V", "timeout": 9000}}
    [event] = Adapter("opencode").read(requests()[1])
    assert (event.call.subject, event.outcome.status) == ("python3 -V", "aborted")


def test_an_mcp_result_gets_its_note_as_a_part_and_is_not_sent(load, requests):
    result = {"content": [{"type": "text", "text": "found 1"}]}
    use = {"tool": "my_tracker_find_issue", "sessionID": "s", "callID": "c", "args": {"query": "x"}}

    output, _ = load().call("tool.execute.after", use, result)

    assert output == {"content": [*result["content"], {"type": "text", "text": "a note"}]}
    assert requests()[0]["output"] == {}
    [event] = Adapter("opencode").read(requests()[0])
    assert (event.call.tool, event.call.subject) == ("mcp", "my_tracker/find_issue")
