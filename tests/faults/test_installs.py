"""Upgrades, deletions and other installs, under a running engine."""

import shutil
import site
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.hooks import register
from tests.wired import put


@pytest.mark.parametrize("changed", ["lib/*/site-packages", "share/dejavu"], ids=["a package", "the client"])
def test_an_engine_that_is_out_of_date_answers_no_more_calls(hooks, spare, changed):
    old = hooks.start_engine()
    (folder,) = spare.glob(changed)
    shutil.copy(spare / "share/dejavu/hook.py", folder / "new.py")
    (folder / "new.py").replace(folder / "hook.py")
    hooks.say(hooks.failure("deploy now"))
    assert hooks.engines() == [hooks.ready_engine(but=[old])]
    assert hooks.failures() == 1


def test_it_exits_when_its_environment_is_deleted_and_calls_go_through(hooks, spare):
    hooks.world.promote("deploy now")
    engine = hooks.start_engine()
    shutil.rmtree(spare)
    assert hooks.say(hooks.before("deploy now")) == ""
    hooks.await_exit(engine)


def test_the_client_alone_gives_no_verdict(hooks, spare):
    hooks.world.promote("deploy now")
    shutil.rmtree(spare / "lib")
    assert hooks.say(hooks.before("deploy now"), env={"DEJAVU_RESIDENT": "1"}) == ""
    assert hooks.engines() == []


def test_the_script_without_its_client_exits_0(hooks, spare):
    shutil.rmtree(spare / "share/dejavu/dejavu_client")
    done = hooks.world.sandbox.run(spare / "bin/python", "-I", "-S", spare / "share/dejavu/hook.py", "claude")
    assert done.stdout + done.stderr == ""


def test_two_installs_have_an_engine_each_and_share_the_store(hooks, spare, registered):
    hooks.start_engine()
    hooks.start_engine(command=registered)
    hooks.say(hooks.failure("deploy now", "one"))
    hooks.say(hooks.failure("deploy now", "one"), command=registered)
    last = hooks.failure("deploy now", "two")
    hooks.say(last)
    hooks.say(last, command=registered)
    attempt = hooks.before("deploy now")
    assert "REMINDER" in hooks.say(attempt) == hooks.say(attempt, command=registered)
    assert (hooks.failures(), len(hooks.engines())) == (3, 2)


@pytest.mark.skipif(sys.platform != "linux", reason="the user scheme's layout is Linux's")
def test_an_install_for_the_user_is_found_by_the_isolated_interpreter(hooks):
    base = hooks.world.sandbox.home / ".local"
    packages = Path(sysconfig.get_path("purelib", "posix_user", {"userbase": base}))
    shutil.copytree(Path(sys.modules["dejavu.core"].__file__).parent, packages / "dejavu/core")
    put(packages / "rest.pth", f"import site; site.addsitedir({site.getsitepackages()[0]!r})\n")
    script = shutil.copytree(Path(sys.prefix, "share/dejavu"), base / "share/dejavu") / "hook.py"
    hooks.command = register(hooks.world.sandbox, Path(sys.executable).resolve())
    assert str(script) in hooks.command
    hooks.world.promote("deploy now")
    assert "REMINDER" in hooks.say(hooks.before("deploy now"))
    hooks.start_engine()
