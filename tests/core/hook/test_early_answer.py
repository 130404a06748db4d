"""A rewrite is sent before it is recorded. Every other answer waits for the store."""

import contextlib
import marshal
from dataclasses import replace

import pytest

from dejavu.claude import HOST
from dejavu.core._hook import dispatch
from dejavu.core.hosts import Before, SessionStarted
from tests.core.fixes.lesson import teach
from tests.hooks import Payloads, request, said


@pytest.fixture
def respond(world, monkeypatch):
    """Returns the answer, and each early one together with the rewrites that were logged by then."""
    monkeypatch.chdir(world.project)
    teach(world, "pytest a", "bash: pytest: command not found", "uv run pytest a")
    world.correct(world.promote("deploy now"))

    def respond(command, **host_changes):
        def send_early(answer):
            early.append((answer, world.events("rewritten")))

        early = []
        monkeypatch.setattr(dispatch, "load_host", lambda _: replace(HOST, **host_changes))
        env = {"DEJAVU_AUTOFIX": "1", "DEJAVU_DEBUG": "1", "PATH": str(world.programs)}
        return dispatcher.respond(request(Payloads(world.project).before(command), env=env), send_early), early

    with contextlib.closing(dispatch.Dispatcher(world.paths)) as dispatcher:
        yield respond


def text(answer):
    return said(marshal.loads(answer)[0])


def test_a_rewrite_is_sent_whole_and_then_recorded(world, respond):
    answer, early = respond("pytest b")
    assert "RAN: uv run pytest b" in text(answer)
    assert early == [(answer, [])]
    assert len(world.events("rewritten")) == 1


@pytest.mark.parametrize("command", ["deploy now", "pytest b && deploy now"])
def test_a_denial_is_stored_first(respond, command):
    answer, early = respond(command)
    assert ("REMINDER" in text(answer), early) == (True, [])


def test_a_rewrite_is_stored_first_where_its_message_has_to_follow_the_call(respond):
    answer, early = respond("pytest b", defers_notes=True)
    assert ("AUTOFIX" in text(answer), early) == (True, [])


@pytest.mark.parametrize("is_last", [True, False])
def test_an_early_answer_leaves_out_no_other_event_of_the_payload(world, respond, is_last):
    events = [SessionStarted("now", str(world.project)), Before(world.call("pytest b"))]
    answer, early = respond("unread", read=lambda *_: events if is_last else events[::-1])
    assert all(f"[dejavu] {kind}" in text(answer) for kind in ("AUTOFIX", "DIGEST"))
    assert early == [(answer, [])] * is_last
