"""Nothing that is stuck holds a call for ever, and no event is applied twice."""

import contextlib
import os
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hooks import eventually, request
from tests.wired import put

# Claude Code's adapter, but the engine gets a signal: when it has stored the event and not yet answered or, given
# `early`, when it has logged the event and not yet stored it.
UNLUCKY_HOST = """
import dataclasses, signal, sys
from dejavu.claude import HOST as CLAUDE
from dejavu.core._store import EventLog

def strike(payload):
    if "--engine" in sys.argv:
        signal.raise_signal(signal.Signals[payload["signal"]])

def read(payload, context, write=EventLog.write):
    if "early" in payload:
        EventLog.write = lambda *args, **options: write(*args, **options) or strike(payload)
    return CLAUDE.read(payload, context)

def answer(payload, context, decision):
    strike(payload)
    return CLAUDE.answer(payload, context, decision)

HOST = dataclasses.replace(CLAUDE, read=read, answer=answer)
"""


@pytest.fixture
def unlucky(hooks, spare):
    (packages,) = spare.glob("lib/*/site-packages")
    put(packages / "unlucky.py", UNLUCKY_HOST)
    put(packages / "unlucky-1.dist-info/METADATA", "Name: unlucky\nVersion: 1\n")
    put(packages / "unlucky-1.dist-info/entry_points.txt", "[dejavu.hosts]\nunlucky = unlucky:HOST\n")
    hooks.command = hooks.command.replace(" claude", " unlucky")
    # With a correction to give, a failure has an answer, which is where the signal comes.
    hooks.world.correct(hooks.world.promote("deploy now"))
    return hooks.start_engine()


@contextlib.contextmanager
def connected(hooks):
    with socket.socket(socket.AF_UNIX) as link:
        with contextlib.chdir(hooks.folder):
            link.connect(hooks.socket.name)
        yield link


@pytest.mark.parametrize("variant", [{}, {"tool_use_id": None}, {"early": True}], ids=["late", "no id", "early"])
def test_an_engine_that_dies_before_answering_has_counted_the_call_once(hooks, unlucky, variant):
    hooks.say(hooks.failure("deploy now") | {"signal": "SIGKILL"} | variant)
    assert unlucky not in hooks.engines()
    assert hooks.failures() == hooks.logged_failures() == 4


def test_a_denial_survives_the_death_of_the_engine_that_decided_it(hooks, unlucky):
    assert "REMINDER" in hooks.say(hooks.before("deploy now") | {"signal": "SIGKILL"})
    assert unlucky not in hooks.engines()
    assert len(hooks.world.events("reminded")) == 1


def test_an_engine_that_stalls_before_answering_is_given_up_on(hooks, unlucky):
    assert hooks.say(hooks.failure("deploy now") | {"signal": "SIGSTOP"}) == ""
    assert hooks.degraded() == ["The engine did not answer within 4 s."]
    unlucky.resume()
    hooks.say(hooks.before("ls"))
    assert hooks.failures() == 4


def test_a_frozen_engine_never_sees_the_calls_that_were_answered_without_it(hooks):
    engine = hooks.start_engine()
    engine.suspend()
    hooks.say(hooks.failure("deploy now") | {"tool_use_id": None})
    # This makes a second report of that failure a new one, so it would show.
    hooks.say(hooks.before("deploy now") | {"tool_use_id": None})
    engine.resume()
    hooks.say(hooks.before("ls"))
    assert (hooks.failures(), hooks.engines()) == (1, [engine])


def test_an_engine_without_a_pulse_is_replaced(hooks):
    engine = hooks.start_engine()
    engine.suspend()
    os.utime(hooks.socket.with_suffix(".lock"), (0, 0))
    hooks.say(hooks.before("ls"))
    assert hooks.engines() == [hooks.ready_engine(but=[engine])]


def test_a_frozen_engine_is_reported_and_can_be_stopped(hooks):
    hooks.start_engine().suspend()
    assert "busy or stuck" in hooks.world.sandbox.dejavu("engine", "status").stdout
    hooks.world.sandbox.dejavu("engine", "stop")
    assert hooks.engines() == []


@pytest.mark.parametrize("sent", [b"", request({})[:-3], b"GET / HTTP/1.0\r\n\r\n"], ids=["nothing", "part", "other"])
def test_a_client_that_stalls_or_talks_nonsense_is_dropped(hooks, sent):
    hooks.world.promote("deploy now")
    engine = hooks.start_engine()
    with connected(hooks) as stalled, connected(hooks) as finished:
        stalled.sendall(sent)
        finished.sendall(sent)
        finished.shutdown(socket.SHUT_WR)
        assert "REMINDER" in hooks.say(hooks.before("deploy now"))
        assert [stalled.recv(1), stalled.recv(1)] == [b"!", b""]
    assert hooks.engines() == [engine]


def test_a_held_lock_gives_no_verdict_and_writes_nothing(either):
    either.world.promote("deploy now")
    with either.world.store.transaction():
        assert either.say_all([either.before("deploy now"), either.failure("deploy now")], at_once=2) == ["", ""]
        eventually(lambda: sum("locked" in reason for reason in either.degraded()) == 2)
    assert either.failures() == 3
    assert "REMINDER" in either.say(either.before("deploy now"))


def test_a_lock_that_is_soon_released_costs_nothing(hooks):
    engine = hooks.start_engine()
    with ThreadPoolExecutor() as pool, hooks.world.store.transaction():
        pool.submit(hooks.say, hooks.failure("deploy now"))
        eventually(lambda: any(file.path.endswith(".db") for file in engine.open_files()))
    assert (hooks.failures(), hooks.degraded()) == (1, [])
