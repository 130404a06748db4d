"""One engine comes, and goes again by itself."""

import os
import shutil
import stat
import time

import pytest

from tests.hooks import eventually, said
from tests.wired import put


def test_the_first_call_is_answered_and_starts_the_engine(hooks):
    hooks.world.promote("deploy now")
    assert "REMINDER" in hooks.say(hooks.before("deploy now"), env={"DEJAVU_RESIDENT": "1"})
    hooks.ready_engine()
    assert stat.S_IMODE(hooks.folder.stat().st_mode) == 0o700


def test_status_and_stop(hooks):
    sandbox = hooks.world.sandbox
    engine = hooks.start_engine()
    expected = {"running": True, "answering": True, "pid": engine.pid, "socket": str(hooks.socket)}
    assert sandbox.dejavu_json("engine", "status") == expected
    assert sandbox.dejavu_json("engine", "stop") == {"stopped": True}
    assert hooks.engines() == []
    assert list(hooks.folder.iterdir()) == []
    assert "not running" in sandbox.dejavu("engine", "status").stdout
    assert sandbox.dejavu_json("engine", "stop") == {"stopped": False}


def test_twenty_hooks_at_once_leave_one_engine(hooks):
    hooks.env["DEJAVU_RESIDENT"] = "1"
    hooks.say_all([hooks.failure("deploy now") for _ in range(20)], at_once=20)
    assert hooks.engines() == [hooks.ready_engine()]
    assert hooks.failures() == 20


def test_three_windows_share_one_engine_that_opens_no_port(hooks):
    engine = hooks.start_engine()
    assert set(hooks.say_all([hooks.before("ls", f"window-{n % 3}") for n in range(60)], at_once=3)) == {""}
    assert hooks.engines() == [engine]
    assert engine.net_connections("inet") == []
    assert engine.children() == []


def test_it_keeps_none_of_the_hosts_pipes_environment_or_folder(hooks):
    """Had it kept a pipe, the hook's output would never end. The shell holds one more as descriptor 7."""
    hooks.env["API_TOKEN"] = "not-for-the-engine"
    engine = hooks.start_engine(command=f"exec 7>&1; {hooks.command}")
    hooks.say(hooks.before("ls"))
    assert set(engine.environ()) == {"HOME", "DEJAVU_HOME", "PATH"}
    assert os.getsid(engine.pid) == engine.pid
    eventually(lambda: engine.cwd() == "/")


def test_it_exits_when_idle(hooks):
    engine = hooks.start_engine(env={"DEJAVU_IDLE_SECONDS": "1.5"})
    hooks.await_exit(engine)
    assert list(hooks.folder.iterdir()) == []


def test_it_exits_when_the_config_file_turns_it_off(hooks):
    engine = hooks.start_engine()
    del hooks.env["DEJAVU_RESIDENT"]
    put(hooks.world.paths.settings, "resident = false\n")
    hooks.say(hooks.before("ls"))
    hooks.await_exit(engine)
    hooks.say(hooks.before("ls"))
    assert list(hooks.folder.iterdir()) == []


@pytest.mark.parametrize("suffix", ["", ".lock"], ids=["socket", "lock"])
def test_it_exits_when_one_of_its_files_is_removed(hooks, suffix):
    engine = hooks.start_engine()
    hooks.socket.with_suffix(suffix).unlink()
    hooks.await_exit(engine)


def test_an_engine_whose_folder_was_removed_leaves_its_successor_alone(hooks):
    first = hooks.start_engine()
    first.suspend()
    shutil.rmtree(hooks.folder)
    second = hooks.start_engine()
    first.resume()
    hooks.await_exit(first)
    assert hooks.socket.exists()
    assert hooks.engines() == [second]


def test_it_exits_on_uninstall(hooks):
    hooks.world.sandbox.dejavu("install", "claude")
    hooks.start_engine()
    hooks.world.sandbox.dejavu("uninstall", "claude")
    assert hooks.engines() == []


def test_a_killed_engine_is_replaced_and_nothing_is_lost(hooks):
    engine = hooks.start_engine()
    for session in ("one", "one", "two"):
        hooks.say(hooks.failure("deploy now", session))
    engine.kill()
    hooks.await_exit(engine)
    assert "REMINDER" in hooks.say(hooks.before("deploy now"))
    hooks.ready_engine()


def test_each_store_has_its_own_engine_however_long_its_path(hooks):
    hooks.world.promote("deploy now")
    hooks.start_engine()
    hooks.env["DEJAVU_HOME"] = home = str(hooks.world.sandbox.home / ("zoë o'k " * 25))
    assert hooks.say(hooks.before("deploy now")) == ""
    eventually(lambda: hooks.world.sandbox.dejavu_json("engine", "status")["answering"])
    assert len(hooks.engines()) == 2
    assert hooks.world.sandbox.dejavu_json("engine", "status")["socket"].startswith(home)


def test_each_request_carries_its_own_settings_and_sees_hand_edits(hooks):
    hooks.world.promote("deploy now")
    hooks.start_engine(env={"DEJAVU_MODE": "off"})
    assert hooks.say(hooks.before("deploy now", "a"), env={"DEJAVU_MODE": "observe"}) == ""
    hooks.world.rewrite(lambda gates: [gate.update(correction="Ask the release manager.") for gate in gates])
    assert "Ask the release manager." in hooks.say(hooks.before("deploy now", "b"))


@pytest.mark.parametrize("fault", ["open to others", "owned by another"])
def test_a_folder_that_is_not_private_is_not_used(hooks, fault):
    hooks.world.promote("deploy now")
    engine = hooks.start_engine()
    if fault == "open to others":
        hooks.folder.chmod(0o770)
    elif os.geteuid() == 0:
        os.chown(hooks.folder, 12345, -1)
    else:
        pytest.skip("only root can give a folder away")
    done = hooks.run(hooks.before("deploy now"), env={"DEJAVU_IDLE_SECONDS": "0.001"})
    assert "REMINDER" in said(done.stdout)
    # Had the request reached the engine, its idle time would have ended it.
    time.sleep(1.5)
    assert hooks.engines() == [engine]


def test_an_engine_that_cannot_come_up_is_not_started_on_every_call(hooks, spare):
    starts = spare / "starts"
    script = spare / "share/dejavu/hook.py"
    doom = f"import sys\nif '--engine' in sys.argv:\n    open({str(starts)!r}, 'ab', 0).write(b'.')\n    sys.exit()\n"
    script.write_text(doom + script.read_text())
    hooks.env["DEJAVU_RESIDENT"] = "1"
    for _ in range(3):
        hooks.say(hooks.failure("deploy now"))
    assert (hooks.failures(), starts.read_text()) == (3, ".")
    os.utime(hooks.socket.with_suffix(".lock"), (0, 0))
    hooks.say(hooks.before("ls"))
    eventually(lambda: starts.read_text() == "..")
