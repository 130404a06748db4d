"""The resident engine on its named pipe keeps the promises that it keeps on a socket."""

import contextlib
import ctypes
import os
import sysconfig
import time
from concurrent.futures import ThreadPoolExecutor
from ctypes import byref, wintypes
from pathlib import Path

import pytest

from dejavu.core._hook import windows_api
from dejavu.core._hook.client import PAYLOAD_LIMIT, windows
from dejavu.core._hook.resident.windows import Listener
from tests.hooks import encoded, eventually, request
from tests.wired import put


def soon():
    return time.monotonic() + 10


def connected(hooks):
    return contextlib.closing(windows.connect(hooks.socket.read_text().split()[0], soon()))


def reached_the_engine(hooks, payload):
    """Only a request that the engine answers can end it by its setting."""
    (engine,) = hooks.engines()
    answer = hooks.say(payload, env={"DEJAVU_IDLE_SECONDS": "0.001"})
    hooks.await_exit(engine)
    return answer


def test_the_first_call_starts_the_engine_which_answers_the_next_and_exits_when_idle(hooks):
    hooks.world.promote("deploy ビルド")
    assert "REMINDER" in hooks.say(hooks.before("deploy ビルド", "a"), env={"DEJAVU_RESIDENT": "1"})
    hooks.ready_engine()
    hooks.env["DEJAVU_RESIDENT"] = "1"
    assert "REMINDER" in reached_the_engine(hooks, hooks.before("deploy ビルド", "b"))
    assert list(hooks.folder.iterdir()) == []


def test_status_and_stop(hooks):
    sandbox = hooks.world.sandbox
    engine = hooks.start_engine()
    expected = {"running": True, "answering": True, "pid": engine.pid, "socket": str(hooks.socket)}
    assert sandbox.dejavu_json("engine", "status") == expected
    assert sandbox.dejavu_json("engine", "stop") == {"stopped": True}
    hooks.await_exit(engine)
    assert list(hooks.folder.iterdir()) == []
    assert sandbox.dejavu_json("engine", "stop") == {"stopped": False}


def test_only_this_user_is_on_the_pipes_access_list(hooks):
    hooks.start_engine()
    advapi32, descriptor, text = ctypes.WinDLL("advapi32"), wintypes.LPVOID(), wintypes.LPWSTR()
    kernel_object, access_list = 6, 4
    with connected(hooks) as pipe:
        handle = wintypes.HANDLE(pipe.handle)
        assert not advapi32.GetSecurityInfo(handle, kernel_object, access_list, *[None] * 4, byref(descriptor))
    advapi32.ConvertSecurityDescriptorToStringSecurityDescriptorW(descriptor, 1, access_list, byref(text), None)
    (entry,) = text.value.split("(")[1:]
    # LA is how the text spells the built-in administrator.
    assert entry.startswith("A;") and entry.endswith((f";{windows_api.user_sid()})", ";LA)"))  # noqa: PT018


def test_a_pipe_that_greets_wrongly_is_told_nothing(hooks):
    hooks.world.promote("deploy now")
    hooks.kill(hooks.start_engine())

    def overhear():
        with other.accept(30) as link:
            link.send(b"not the greeting", soon())
            return link.receive(soon())

    with contextlib.closing(Listener(hooks.socket)) as other, ThreadPoolExecutor() as pool:
        heard = pool.submit(overhear)
        assert "REMINDER" in hooks.say(hooks.before("deploy now"))
        assert isinstance(heard.exception(), BrokenPipeError)


def test_it_keeps_none_of_the_hosts_environment_or_folder(hooks):
    """Had it kept a pipe, the hook's output would never have ended."""
    hooks.env["API_TOKEN"] = "not-for-the-engine"
    engine = hooks.start_engine()
    hooks.say(hooks.before("ls"))
    assert "API_TOKEN" not in engine.environ()
    eventually(lambda: os.path.samefile(engine.cwd(), os.environ["SYSTEMROOT"]))


@pytest.mark.parametrize("resident", ["0", "1"], ids=["fallback", "starting the engine"])
def test_parallel_writers_lose_nothing(hooks, resident):
    hooks.env["DEJAVU_RESIDENT"] = resident
    hooks.say_all([hooks.failure("deploy now", f"session-{n}") for n in range(12)], at_once=6)
    assert (hooks.failures(), hooks.logged_failures(), hooks.degraded()) == (12, 12, [])
    assert hooks.engines() == ([hooks.ready_engine()] if resident == "1" else [])
    hooks.assert_store_is_valid()


def test_parallel_writers_lose_nothing_through_the_pipe(hooks):
    engine = hooks.start_engine()
    hooks.say_all([hooks.failure("deploy now", f"session-{n}") for n in range(100)], at_once=8)
    assert (hooks.failures(), hooks.logged_failures(), hooks.degraded()) == (100, 100, [])
    assert hooks.engines() == [engine]
    hooks.assert_store_is_valid()


@pytest.mark.parametrize("power_cut", [False, True])
def test_a_killed_engine_is_replaced_and_nothing_is_lost(hooks, power_cut):
    engine = hooks.start_engine()
    for session in ("one", "one", "two"):
        hooks.say(hooks.failure("deploy now", session))
    hooks.kill(engine)
    if power_cut:
        hooks.socket.write_bytes(bytes(65))
    assert "REMINDER" in hooks.say(hooks.before("deploy now"))
    hooks.ready_engine()


def test_an_engine_that_dies_with_the_request_leaves_it_to_the_hook(hooks):
    hooks.kill(hooks.start_engine())

    def take_and_drop():
        with dying.accept(30) as link:
            link.send(dying.greeting, soon())
            return link.receive(soon())

    with contextlib.closing(Listener(hooks.socket)) as dying, ThreadPoolExecutor() as pool:
        taken = pool.submit(take_and_drop)
        hooks.say(hooks.failure("deploy now"))
        assert b"deploy now" in taken.result()
    assert hooks.failures() == 1


def test_an_engine_that_has_the_request_and_stalls_is_given_up_on(hooks):
    hooks.kill(hooks.start_engine())
    with contextlib.closing(Listener(hooks.socket)) as stalling, ThreadPoolExecutor() as pool:
        answer = pool.submit(hooks.say, hooks.failure("deploy now"))
        with stalling.accept(30) as link:
            link.send(stalling.greeting, soon())
            link.receive(soon())
            assert answer.result() == ""
    assert (hooks.failures(), hooks.degraded()) == (0, ["The engine did not answer within 4 s."])


def test_a_frozen_engine_never_sees_a_call_and_is_replaced(hooks):
    engine = hooks.start_engine()
    engine.suspend()
    hooks.say(hooks.failure("deploy now"))
    assert (hooks.failures(), hooks.engines()) == (1, [engine])
    os.utime(hooks.socket.with_suffix(".lock"), (0, 0))
    hooks.say(hooks.before("ls"))
    assert [hooks.ready_engine(but=[engine])] == hooks.engines()


def test_a_frozen_engine_is_reported_and_can_be_stopped(hooks):
    engine = hooks.start_engine()
    engine.suspend()
    assert "busy or stuck" in hooks.world.sandbox.dejavu("engine", "status").stdout
    hooks.world.sandbox.dejavu("engine", "stop")
    hooks.await_exit(engine)


def test_a_client_that_leaves_stalls_or_talks_nonsense_is_dropped(hooks):
    hooks.world.promote("deploy now")
    hooks.start_engine()
    for _ in range(5):
        with connected(hooks):
            pass
    for sent in (None, request({})[:-3], b"GET / HTTP/1.0\r\n\r\n"):
        with connected(hooks) as pipe:
            pipe.receive(soon())
            if sent:
                pipe.send(sent, soon())
            with pytest.raises(BrokenPipeError):
                pipe.receive(soon())
    assert "REMINDER" in reached_the_engine(hooks, hooks.before("deploy now"))


def test_a_payload_may_be_large_slow_or_never_closed(hooks):
    hooks.world.promote("deploy now")
    hooks.start_engine()
    large = hooks.before("deploy now", "a") | {"padding": "x" * (PAYLOAD_LIMIT - 1_000)}
    assert "REMINDER" in hooks.say(large)
    payload = encoded(hooks.before("deploy now", "b"))
    cut = payload.index(b"}") + 1
    assert "REMINDER" in hooks.say_in_pieces([payload[:cut], payload[cut:]], pause=0.3)
    assert hooks.degraded() == []


def test_it_exits_when_a_package_is_installed(hooks):
    engine = hooks.start_engine()
    put(Path(sysconfig.get_path("purelib"), "new_package.py"), "").unlink()
    hooks.await_exit(engine)


def test_a_database_damaged_under_the_engine_is_set_aside(hooks):
    hooks.world.promote("deploy now")
    hooks.world.store.close()
    hooks.start_engine()
    hooks.say(hooks.before("ls"))
    with hooks.world.paths.database.open("r+b") as database:
        database.write(b"not a database any more")
    hooks.say(hooks.before("ls"))
    assert list(hooks.world.paths.state.glob("state.db.corrupt-*"))
    hooks.say(hooks.failure("ship it"))
    assert "ship it" in [gate.pattern.text for gate in hooks.world.gates()]
