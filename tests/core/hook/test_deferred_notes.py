"""Hosts that drop context before a call are given it after the call."""

import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

from dejavu.core import Call, Decision, Outcome
from dejavu.core._hook.events import Listener
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core.hosts import After, Before, Prompted, SessionStarted
from dejavu.core.hosts._host import load_host

CALL = Call("bash", "python a.py", "session", "/app")
CORRECTED = replace(CALL, subject="python3 a.py")
REWRITE = Decision("rewrite", "ran another", command=CORRECTED.subject)
NOTE = Decision("note", "mind this")
SILENCE = Decision()
SUCCESS = Outcome("success")


@pytest.fixture
def hear():
    notebook = Store.in_memory().notebook(time.time)

    def hear(event, decision=SILENCE, defers=True):
        engine = SimpleNamespace(before=lambda *_: decision, after=lambda *_: decision)
        host = replace(load_host("gemini"), defers_notes=defers, strips_comments=False)
        return Listener(engine, notebook, CALL.session, host).hear(event)

    return hear


def test_a_note_is_given_once_and_ahead_of_what_the_outcome_brings(hear):
    assert hear(Before(CALL), NOTE).action == "none"
    assert hear(After(CALL, SUCCESS), Decision("note", "and this")).message == "mind this\n\nand this"
    assert hear(After(CALL, SUCCESS)).action == "none"


def test_a_rewrites_message_follows_the_corrected_call(hear):
    assert hear(Before(CALL), REWRITE) == REWRITE
    assert hear(After(CALL, SUCCESS)).action == "none"
    assert hear(After(CORRECTED, Outcome("unknown"))).message == REWRITE.message


@pytest.mark.parametrize("event", [Before(CORRECTED), After(CORRECTED, Outcome("aborted"))])
def test_nothing_is_said_of_a_rewrite_that_never_ran(hear, event):
    hear(Before(CALL), REWRITE)
    assert hear(event).action == hear(After(CORRECTED, SUCCESS)).action == "none"


def test_other_hosts_are_told_at_once(hear):
    assert hear(Before(CALL), NOTE, defers=False) == NOTE
    assert hear(After(CALL, SUCCESS), defers=False).action == "none"


def test_an_invitation_alone_does_not_go_in_front_of_geminis_first_prompt(world):
    world.settings = Settings()
    listener = Listener(world.keeper, world.store.notebook(time.time), "one", load_host("gemini"))
    assert listener.hear(SessionStarted("one", str(world.project))).action == "none"
    prompt = Prompted("one", str(world.project), "/review")
    assert "dejavu:note" in listener.hear(prompt).message
    assert listener.hear(prompt).action == "none"
