"""The bridge under node, with a child that does as the command says. tests/contract has it with the real one."""

import json
import os
import sys
import time
from pathlib import Path

import pytest

import dejavu.opencode
from tests.adapters import payload
from tests.opencode.bridge import Plugins, needs_node
from tests.wired import posix_only

pytestmark = needs_node

CHILD = """
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    with open("requests", "a") as log:
        print(json.dumps({"pid": os.getpid(), **request["payload"]}), file=log)
    command = request["payload"].get("output", {}).get("args", {}).get("command")
    if command == "die":
        sys.exit(1)
    if command == "hang":
        time.sleep(60)
    if command == "babble":
        print("not JSON\\nnull")
    answer = {"deny": "ビルド ✓"} if command else {"note": "a note"}
    print(json.dumps({"id": request["id"], "answer": answer}), flush=True)
"""


@pytest.fixture
def load(sandbox):
    loaded = []

    def load(argv=(sys.executable, "-Ic", CHILD), copies=1):
        source = Path(dejavu.opencode.__file__).with_name("bridge.js").read_text(encoding="utf-8")
        file = sandbox.root / "dejavu.js"
        file.write_text(source.replace('["DEJAVU_HOOK_ARGV"]', json.dumps(argv)), encoding="utf-8")
        loaded.append(Plugins([file] * copies, sandbox.project, sandbox.env))
        return loaded[-1]

    yield load
    for plugins in loaded:
        plugins.close()


def requests(sandbox):
    return [json.loads(line) for line in (sandbox.project / "requests").read_text().splitlines()]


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


def test_one_child_answers_every_hook(load, sandbox):
    plugins = load()
    assert denial(plugins, "make") == denial(plugins, "babble") == "ビルド ✓"
    assert plugins.call(**payload("opencode", "post-shell-exit-1"))[0]["output"] == "boom\n\n\na note"
    assert {(each["pid"], each["directory"]) for each in requests(sandbox)} == {
        (requests(sandbox)[0]["pid"], str(sandbox.project))
    }


def test_a_note_on_a_prompt_is_a_whole_synthetic_part(load):
    prompt, added = load().call(**payload("opencode", "prompt-submit"))[0]["parts"]
    assert added == prompt | {"id": prompt["id"] + "d", "text": "a note", "synthetic": True}


def test_the_digest_is_on_every_request_and_asked_for_again_after_compaction(load, sandbox):
    plugins, compacted = load(), payload("opencode", "compacted")
    session = compacted["input"]["event"]["properties"]["sessionID"]
    assert digest(plugins, session) == digest(plugins, session) == ["a note"]
    assert len(requests(sandbox)) == 1
    plugins.call(**compacted)
    assert digest(plugins, session) == ["a note"]
    assert len(requests(sandbox)) == 2


def test_loaded_twice_it_gives_one_digest(load):
    assert digest(load(copies=2)) == ["a note"]


def test_of_the_event_channel_only_errors_are_sent_and_their_note_is_on_every_request(load, sandbox):
    plugins, failure = load(), payload("opencode", "error-read-missing")
    for event in (payload("opencode", "event-shell-exit-1"), payload("opencode", "session-idle"), failure, failure):
        plugins.call(**event)
    part = failure["input"]["event"]["properties"]["part"]
    for _ in range(2):
        output, _ = plugins.call("experimental.chat.messages.transform", {}, {"messages": [{"parts": [part]}]})
        assert output["messages"][0]["parts"][0]["state"]["error"] == f"{part['state']['error']}\n\na note"
    assert [each["input"] for each in requests(sandbox)] == [failure["input"] | {"mcpServers": []}]


def test_an_error_just_before_the_exit_is_not_lost(load, sandbox):
    plugins = load()
    plugins.call(**payload("opencode", "error-read-missing"))
    plugins.call("dispose")
    assert requests(sandbox)[0]["hook"] == "event"


def test_a_child_that_dies_costs_one_verdict(load):
    plugins = load()
    assert [denial(plugins, command) for command in ("make", "die", "make")] == ["ビルド ✓", None, "ビルド ✓"]


@posix_only
def test_a_child_that_hangs_is_ended_and_not_waited_for_again(load, sandbox):
    plugins = load()
    assert [denial(plugins, "hang"), denial(plugins, "make")] == [None, None]
    [request] = requests(sandbox)
    assert is_gone(request["pid"])


@posix_only
def test_the_child_ends_with_the_host(load, sandbox):
    plugins = load()
    denial(plugins, "make")
    plugins.call("dispose")
    assert is_gone(requests(sandbox)[0]["pid"])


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
