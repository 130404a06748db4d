import contextlib
import json
import marshal
import time
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from dejavu.claude import HOST
from dejavu.core import Call, Decision, Outcome
from dejavu.core._hook import dispatch
from dejavu.core.hosts import After, Before, SessionStarted
from dejavu.core.hosts._host import load_host
from tests.adapters import payload
from tests.hooks import Payloads, encoded, request, said
from tests.recall.memory import Memory
from tests.world import ERROR


@pytest.fixture
def payloads(world):
    return Payloads(world.project)


@pytest.fixture
def respond(world, monkeypatch):
    monkeypatch.chdir(world.project)
    dispatcher = dispatch.Dispatcher(world.paths)
    yield lambda *sent, **options: said(marshal.loads(dispatcher.respond(request(*sent, **options)))[0])
    dispatcher.close()


@pytest.fixture
def report(respond, monkeypatch):
    """Respond to a host that finds these events in one payload."""

    def report(*events, **options):
        monkeypatch.setattr(dispatch, "load_host", lambda _: replace(HOST, read=lambda *_: events))
        return respond({"hook_event_name": "PreToolUse"}, **options)

    return report


def late_failure(world, session):
    return After(world.call("deploy now", session), Outcome("failure", ERROR, 1), world.now)


@pytest.mark.parametrize(
    "payload", [b"", b"null", b"[1]", b"\xff\xfe{", b"[" * 100_000, b'{"n": ' + b"9" * 9_999 + b"}"]
)
def test_a_payload_that_is_no_object_is_logged(world, respond, payload):
    assert respond(payload) == ""
    (event,) = world.events()
    assert (event["type"], event["host"], event["reason"][:18]) == ("degraded", "claude", "The payload is not")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.data())
def test_damage_to_a_payload_never_escapes_or_denies(payloads, respond, data):
    body = encoded(payloads.before("ls"))
    cut = data.draw(st.integers(0, 200))
    assert respond(body[:cut] + data.draw(st.binary(max_size=8)) + body[cut + data.draw(st.integers(0, 8)) :]) == ""


def test_a_payload_of_countless_values_is_turned_away_but_not_one_that_quotes_them(world, payloads, respond):
    world.promote("deploy now")
    countless = [["a"]] * 200_000
    assert "REMINDER" in respond(payloads.before("deploy now", "a") | {"more": json.dumps(countless)})
    assert respond(payloads.before("deploy now", "b") | {"more": countless}) == ""
    assert "over 250,000 values" in world.events("degraded")[0]["reason"]


def test_a_folder_that_no_system_allows_is_turned_away(world, payloads, respond):
    assert respond(payloads.before("ls") | {"cwd": "/a" * 5_000}) == ""
    assert "working folder" in world.events("degraded")[0]["reason"]


def test_a_field_of_the_wrong_type_is_named_but_not_quoted(world, payloads, respond):
    assert respond(payloads.before("ls") | {"cwd": ["private words"]}) == ""
    (event,) = world.events("degraded")
    assert "`cwd`" in event["reason"]
    assert "private" not in event["reason"]


@pytest.mark.parametrize("words", [["nobody"], []])
def test_a_bad_registration_is_logged(world, payloads, respond, words):
    assert respond(payloads.before("ls"), words=words) == ""
    assert "No host" in world.events("degraded")[0]["reason"]


def test_a_bad_setting_is_logged(world, payloads, respond):
    assert respond(payloads.before("ls"), env={"DEJAVU_MODE": "loud"}) == ""
    assert "DEJAVU_MODE" in world.events("degraded")[0]["reason"]


def test_a_denial_leads_and_carries_the_notes(world, report):
    world.correct(world.promote("deploy now"))
    message = report(SessionStarted("now", str(world.project)), Before(world.call("deploy now")))
    assert message.startswith("[dejavu] REMINDER")
    assert "[dejavu] DIGEST" in message


def test_a_fault_in_a_later_event_does_not_swallow_a_denial(world, report):
    world.promote("deploy now")
    assert "REMINDER" in report(Before(world.call("deploy now")), Before(Call("bash", None, "now", "/")))
    assert world.events("degraded")[0]["reason"].startswith("AttributeError in ")


def test_a_late_report_counts_once_at_its_own_time(world, report):
    event = late_failure(world, "now")
    report(event)
    report(event, at=time.time() + 7 * 86_400)
    assert {(gate.evidence.failures, gate.evidence.last_seen) for gate in world.gates()} == {(1, event.at)}


@pytest.mark.parametrize(("session", "is_told"), [("now", True), ("another", False)])
def test_a_late_note_goes_only_to_the_session_that_failed(world, report, session, is_told):
    world.correct(world.promote("deploy now"))
    assert ("NOTE" in report(late_failure(world, session), Before(world.call("ls")))) == is_told


def test_two_reports_of_one_start_give_one_digest(world, payloads, respond):
    world.correct(world.promote("deploy now"))
    start, now = payloads.event("SessionStart", source="compact"), time.time()
    assert ["DIGEST" in respond(start, at=now + later) for later in (0, 1, 60)] == [True, False, True]


def test_a_host_with_no_start_event_gets_one_digest_a_session(world, report):
    world.correct(world.promote("deploy now"))
    start, now = SessionStarted("now", str(world.project), once=True), time.time()
    assert ["DIGEST" in report(start, at=now + later) for later in (0, 3_600)] == [True, False]


def test_a_familiar_prompt_is_pointed_to_its_record_once_a_session(world, respond):
    Memory(world.project)
    inside = Payloads(world.project / "memory")
    prompts = [inside.event("UserPromptSubmit", session, prompt="postgres queue worker") for session in "aab"]
    assert [respond(prompts[0], env={"DEJAVU_MODE": mode}) for mode in ("observe", "off")] == ["", ""]
    assert ["memory/decisions/queue.md" in respond(prompt) for prompt in prompts] == [True, False, True]


def test_a_prompt_in_a_project_without_memory_touches_no_store(world, payloads, respond):
    assert respond(payloads.event("UserPromptSubmit", prompt="postgres queue worker")) == ""
    assert not world.paths.state.exists()


def test_a_comment_is_taken_off_for_codex_even_when_the_engine_fails(world, monkeypatch):
    monkeypatch.chdir(world.project)
    monkeypatch.setattr(dispatch.Pipelines, "before", lambda *_: 1 / 0)
    sent = payload("codex", "pre_bash") | {"tool_input": {"command": "acmectl wipe # dejavu:proceed"}}

    with contextlib.closing(dispatch.Dispatcher(world.paths)) as dispatcher:
        answer = json.loads(marshal.loads(dispatcher.respond(request(sent, ["codex"])))[0])

    assert answer["hookSpecificOutput"]["updatedInput"] == {"command": "acmectl wipe"}
    assert world.events("degraded")


@pytest.mark.parametrize("host", ["codex", "gemini"])
def test_the_engine_sees_a_call_end_with_the_comment_that_it_started_with(world, monkeypatch, host):
    monkeypatch.chdir(world.project)
    typed, ended = Call("bash", "deploy now # dejavu:note It is `slow`.", "a", str(world.project)), []
    plain = replace(typed, subject="deploy now")
    events = iter([Before(typed), After(plain, Outcome("success")), Before(plain), After(plain, Outcome("success"))])
    monkeypatch.setattr(dispatch, "load_host", lambda _: replace(load_host(host), read=lambda *_: [next(events)]))
    monkeypatch.setattr(dispatch.Pipelines, "after", lambda _, call, *_rest: ended.append(call) or Decision())

    with contextlib.closing(dispatch.Dispatcher(world.paths)) as dispatcher:
        for _ in range(4):
            dispatcher.respond(request({}))

    assert ended == [typed, plain]


@pytest.mark.parametrize(("host", "shown"), [("claude", True), ("cursor", False)])
def test_an_aside_goes_out_alone_as_one_clean_line_where_the_host_can_show_it(world, monkeypatch, host, shown):
    monkeypatch.chdir(world.project)
    ended = After(world.call("deploy now"), Outcome("success"))
    monkeypatch.setattr(dispatch, "load_host", lambda _: replace(load_host(host), read=lambda *_: [ended]))
    monkeypatch.setattr(dispatch.Pipelines, "after", lambda *_: Decision(aside="kept\n\x1b[2Ja note " + "x " * 200))

    with contextlib.closing(dispatch.Dispatcher(world.paths)) as dispatcher:
        printed = marshal.loads(dispatcher.respond(request({})))[0]

    assert json.loads(printed or "{}") == (
        {"systemMessage": ("kept a note " + "x " * 200)[:197] + "..."} if shown else {}
    )
