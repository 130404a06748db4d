"""The bridge as version 2 calls it, and version 2's history. Both were captured in one session."""

import json
from pathlib import Path

import pytest

from dejavu.core import Outcome
from tests.adapters import PROJECT, Adapter, gist, read_history, run_sql, write_history
from tests.opencode.bridge import needs_node

CAPTURED = Path(__file__).with_name("version2")
HISTORY = (CAPTURED / "history.sql").read_text(encoding="utf-8")
ENDINGS = [
    ("echo ok", "bash success 0"),
    ("echo boom >&2; exit 1", "bash failure 1"),
    ("echo begun; sleep 5", "bash failure timed out"),
    ("kill -9 $$", "bash failure"),
    ("rm nothing", "bash aborted"),
    ("touch x", "bash aborted"),
    ("sleep 0.2; echo late; exit 3", "bash failure 3"),
    ("sleep 1", "bash success 0"),
    ("missing.txt", "read failure"),
    ("f.txt", "read success"),
    ("f.txt", "edit failure"),
    ("g.txt", "write success"),
    ("http://127.0.0.1:8000/docs/a?page=2", "fetch failure"),
    ("my_tracker/find_issue", "mcp success"),
    ("my_tracker/find_issue", "mcp failure"),
    ("echo inside", "bash success 0"),
]


def known(events):
    """The calls that have ended in a known way, in an order that does not depend on timing."""
    ended = (event for event in events if hasattr(event, "outcome") and event.outcome.status != "unknown")
    return sorted(ended, key=lambda event: (event.call.subject, gist([event])))


def endings(events):
    return [(event.call.subject, *gist([event])) for event in known(events)]


def history(home, text=HISTORY):
    write_history("opencode", home, text)
    return read_history("opencode", home)


def use(tool="shell", id="c", **arguments):
    return {"tool": tool, "sessionID": "s", "id": id, "input": arguments}


def returned(event, text="fine"):
    return event | {"status": "completed", "result": {"content": [{"type": "text", "text": text}]}}


def threw(event, error):
    return event | {"status": "error", "error": error}


def texts(event):
    return [part["text"].strip() for part in event["result"]["content"]]


@pytest.fixture
def call(load):
    plugins = load(major=2)
    return lambda hook, event=None: plugins.call(hook, None, event)


def digest(call, session="s"):
    request, _ = call("context", {"sessionID": session, "system": [], "messages": []})
    return [part["text"] for part in request["system"]]


def test_the_captured_history(tmp_path):
    calls = history(tmp_path)
    assert endings(calls) == sorted(ENDINGS)
    assert len({event.call.session for event in calls}) == 1
    outputs = {event.call.subject: event.outcome.output for event in calls}
    assert outputs["echo boom >&2; exit 1"] == "boom\n"
    assert outputs["sleep 0.2; echo late; exit 3"] == "late\n"


@needs_node
def test_the_hooks_see_what_the_history_holds(call, requests, sandbox):
    folder = json.dumps(str(sandbox.project))
    lines = (CAPTURED / "hooks.jsonl").read_text(encoding="utf-8").splitlines()
    # The host can name a subagent's parent before the event that tells of it comes.
    for line in sorted(lines, key=lambda line: "session.created" not in line):
        assert call(**json.loads(line.replace(f'"{PROJECT}"', folder)))[1] is None
    call("dispose")
    adapter = Adapter("opencode")
    events = [event for request in requests() for event in adapter.read(request | {"directory": PROJECT})]

    def facts(event):
        call = event.call
        return call.tool, call.subject, call.session, call.cwd, call.id, call.arguments, event.outcome

    assert list(map(facts, known(events))) == list(map(facts, known(history(sandbox.home))))
    assert [each for each in gist(events) if each.startswith("prompt")] == ['prompt "go on"']


def test_history_credits_the_command_that_ran_and_leaves_out_the_notes(tmp_path):
    text = HISTORY.replace('"exit":1}', '"exit":1,"dejavuRan":"echo corrected"}')
    text = text.replace("File not found: missing.txt", r"File not found\n\n[dejavu] NOTE: again")
    outputs = {event.call.subject: event.outcome.output for event in history(tmp_path, text)}
    assert "echo boom >&2; exit 1" not in outputs
    assert (outputs["echo corrected"], outputs["missing.txt"]) == ("boom\n", "File not found")


def test_what_version_2_copied_from_version_1_is_read_once(tmp_path):
    database = write_history("opencode", tmp_path)
    before = read_history("opencode", tmp_path)
    run_sql(database, HISTORY)
    copy = """
        INSERT INTO session_v2 SELECT id, parent_id, directory, time_created FROM session;
        UPDATE session_message SET id = (SELECT min(message_id) FROM part) WHERE data LIKE '%echo ok%'
    """
    run_sql(database, copy)
    after = read_history("opencode", tmp_path)
    assert after[: len(before)] == before
    assert endings(after[len(before) :]) == sorted(ENDINGS[1:])


def test_a_damaged_message_is_reported_and_calls_copied_into_a_fork_are_left_out(tmp_path):
    damage = "UPDATE session_message SET data = substr(data, 1, 40) WHERE data LIKE '%echo ok%';"
    fork = "UPDATE session_v2 SET time_created = time_created + 86400000 WHERE parent_id IS NULL"
    damaged, subagents = history(tmp_path, HISTORY + damage + fork)
    assert (damaged.reason, subagents.call.subject) == ("cut off or damaged", "echo inside")


@needs_node
def test_a_denial_is_thrown_and_a_rewrite_keeps_the_other_arguments(call):
    assert call("execute.before", use(command="make"))[1] == "ビルド ✓"
    event, error = call("execute.before", use(command="python -V", timeout=9000, background=True))
    assert (event["input"], error) == ({"command": "python3 -V", "timeout": 9000, "background": True}, None)
    event, _ = call("execute.after", returned(event))
    assert (texts(event), event["result"]["metadata"]) == (["fine", "a note"], {"dejavuRan": "python3 -V"})


@needs_node
def test_a_declined_call_is_reported_once_as_the_command_that_was_asked_about(call, requests):
    call("execute.before", use(command="python -V"))
    error = {"type": "aborted", "message": "The user declined this tool call"}
    for _ in range(2):
        call("event", {"type": "session.tool.failed", "data": {"sessionID": "s", "id": "c", "error": error}})
    call("dispose")
    events = [event for request in requests() for event in Adapter("opencode").read(request)]
    assert endings(events) == [("python3 -V", "bash aborted")]


@needs_node
def test_a_note_on_an_error_follows_the_cause_that_the_model_is_shown(call):
    error = {"message": "Unable to fetch", "error": {"message": "404"}}
    event, _ = call("execute.after", threw(use("webfetch", url="http://127.0.0.1/a"), error))
    assert event["error"] == {"message": "404\n\na note"}


@needs_node
def test_a_scripts_calls_keep_their_results_and_the_script_gets_their_notes(call):
    script, inner = use("execute", code="..."), threw(use("my_tracker_find_issue", q="x"), {"message": "no"})
    call("execute.before", script)
    assert call("execute.after", inner) == (inner, None)
    assert texts(call("execute.after", returned(script))[0]) == ["fine", "a note"]


@needs_node
def test_a_script_hides_no_call_that_shares_its_id_in_another_session_or_after_its_end(call):
    call("execute.before", use("execute", code="..."))
    assert call("execute.before", use(command="make") | {"sessionID": "other"})[1] == "ビルド ✓"
    call("event", {"type": "session.tool.failed", "data": {"sessionID": "s", "id": "c", "error": {}}})
    assert call("execute.before", use(command="make"))[1] == "ビルド ✓"


@needs_node
def test_a_result_that_another_plugin_made_a_string_stays_whole(call):
    event = use(command="ls") | {"status": "completed", "result": {"content": "fine"}}
    assert texts(call("execute.after", event)[0]) == ["fine", "a note"]


@pytest.mark.parametrize(
    ("tool", "outcome"),
    [
        ("notes_amend", Outcome("failure", "Invalid arguments for tool:\n- text: Missing key")),
        ("edit", Outcome("unknown")),
    ],
)
def test_the_hosts_own_check_of_arguments_is_a_failure_only_of_an_mcp_call(tool, outcome):
    message = 'Invalid arguments for tool:\n- text: Missing key\n\nArguments provided:\n{"path": "a"}'
    use = {"tool": tool, "sessionID": "s", "args": {"path": "a"}, "mcpServers": ["notes"]}
    [event] = Adapter("opencode").read({"hook": "tool.execute.error", "input": use, "output": {"message": message}})
    assert event.outcome == outcome


@needs_node
def test_only_our_own_errors_are_taken_out_of_their_json(call):
    def message(text):
        value = {"error": {"type": "unknown", "message": text}, "content": []}
        return {"content": [{"type": "tool-result", "result": {"type": "error", "value": value}}]}

    denial = '[dejavu] REMINDER\nRUN: grep "a b"'
    request, _ = call("context", {"sessionID": "s", "system": [], "messages": [message(denial), message("no")]})
    ours, theirs = request["messages"]
    assert (ours["content"][0]["result"], theirs) == ({"type": "error", "value": denial}, message("no"))


@needs_node
def test_the_digest_is_asked_for_once_for_a_session_a_subagent_and_a_compaction(call, requests):
    call("event", {"type": "session.created", "data": {"sessionID": "sub", "parentID": "s"}})
    assert digest(call) == digest(call) == digest(call, "sub") == ["a note"]
    compacted = {"type": "session.compaction.ended", "data": {"sessionID": "s"}}
    call("event", compacted | {"location": {"directory": "/another/project"}})
    call("event", compacted)
    assert digest(call) == ["a note"]
    adapter = Adapter("opencode")
    starts = [(start.session, start.reason) for request in requests() for start in adapter.read(request)]
    assert starts == [("s", "startup"), ("s", "startup of sub"), ("s", "compact")]


@needs_node
def test_notes_on_a_prompt_and_on_a_jobs_end_are_messages_that_start_no_turn(call):
    prompt = {"sessionID": "s", "prompt": {"text": "fix the build"}}
    notice = {"sessionID": "s", "item": {"payload": {"metadata": {"source": "shell"}}}}
    call("event", {"type": "session.inbox.enqueued", "data": notice})
    assert call("prompt", prompt) == (prompt, None)
    assert call("synthetic", [])[0] == [{"sessionID": "s", "text": "a note", "resume": False}] * 2


@needs_node
@pytest.mark.parametrize("event", [None, {}, use(command="make"), returned(use(command="make"))])
def test_without_a_child_no_hook_throws_or_changes_anything(load, event):
    plugins = load(["/no/such/python"], major=2)
    for hook in ("execute.before", "execute.after", "prompt", "context"):
        assert plugins.call(hook, None, event) == (event, None)
