"""The real set-up scripts, with a stand-in for the one slow step. The live tests run that step too."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from installers.bootstrap import CLONE

fcntl = pytest.importorskip("fcntl", reason="the plugins are for POSIX systems")

STAND_IN = """
def build_environment(folder, source):
    with open(source / "builds", "a") as builds:
        builds.write(".")
    while (source / "hold").exists():
        __import__("time").sleep(0.02)
    if (source / "offline").exists():
        sys.exit("error: pip could not install it")
    version = (source / "pyproject.toml").read_text().split('"')[1]
    program(folder, "python").parent.mkdir(parents=True, exist_ok=True)
    program(folder, "python").write_text(f"#!/bin/sh\\necho {version}")
    program(folder, "python").chmod(0o755)
"""


class Plugin:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.root = sandbox.root / "zoë's plugin"
        self.data = sandbox.home / ".local/share/dejavu"
        self.tools = sandbox.root / "tools"
        self.tools.mkdir()
        (self.tools / "python3").symlink_to(sys.executable)
        for name in ("sh", "dirname", "mkdir", "sed"):
            (self.tools / name).symlink_to(shutil.which(name))
        for folder in ("installers/plugin", "packages/gemini/plugin"):
            shutil.copytree(CLONE / folder, self.root / folder, ignore=shutil.ignore_patterns("__pycache__"))
        (self.root / "installers/bootstrap.py").write_text((CLONE / "installers/bootstrap.py").read_text() + STAND_IN)
        (self.root / "builds").touch()
        self.set_version("0.9.0")

    def set_version(self, version):
        (self.root / "pyproject.toml").write_text(f'project.version = "{version}"')

    def start(self, script="installers/plugin/prepare.sh"):
        """Returns a pipe that the background process inherits, so that its end can be waited for."""
        reader, writer = os.pipe()
        env = self.sandbox.env | {"PATH": str(self.tools)}
        command = ["sh", self.root / script]
        done = subprocess.run(
            command, cwd=self.sandbox.project, env=env, capture_output=True, pass_fds=[writer], timeout=60
        )
        os.close(writer)
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
        return open(reader, "rb")

    def session(self, *script):
        """Returns the number of builds so far."""
        with self.start(*script) as background:
            background.read()
        return (self.root / "builds").stat().st_size

    def wait(self, minutes):
        then = time.time() - minutes * 60
        os.utime(self.data / "setup.attempts", (then, then))

    @property
    def log(self):
        return (self.data / "setup.log").read_text()


@pytest.fixture
def plugin(sandbox):
    return Plugin(sandbox)


def test_the_environment_is_built_once(plugin, sandbox):
    assert [plugin.session(), plugin.session()] == [1, 1]
    assert plugin.log.endswith("dejavu is ready.\n")
    assert Path(os.readlink(sandbox.home / ".local/bin/dejavu")) == plugin.data / "venv/bin/dejavu"
    assert not list(plugin.root.rglob("__pycache__"))


def test_sessions_neither_wait_for_a_build_nor_start_another(plugin):
    (plugin.root / "hold").touch()
    try:
        backgrounds = [plugin.start() for _ in range(3)]
    finally:
        (plugin.root / "hold").unlink()
    for background in backgrounds:
        with background:
            background.read()

    assert plugin.session() == 1


def test_a_build_that_outlasts_the_pause_is_not_joined(plugin):
    plugin.data.mkdir(parents=True)
    with (plugin.data / "setup.attempts").open("w") as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        assert plugin.session() == 0
    assert plugin.session() == 1


def test_a_failure_is_logged_and_tried_again_after_ever_longer_pauses(plugin):
    (plugin.root / "offline").touch()
    assert plugin.session() == 1
    assert "pip could not install" in plugin.log

    for minutes, builds in [(4, 1), (6, 2), (9, 2), (11, 3)]:
        plugin.wait(minutes)
        assert plugin.session() == builds

    (plugin.root / "offline").unlink()
    (plugin.data / "setup.attempts").write_text("." * 100)
    plugin.wait(25 * 60)
    assert plugin.session() == 4
    assert "pip could not install" not in plugin.log


def test_a_newer_plugin_upgrades_and_an_older_one_does_not_downgrade(plugin):
    plugin.session()
    plugin.set_version("0.10.0")
    assert plugin.session() == 2
    plugin.set_version("0.9.0")
    assert plugin.session() == 2


def test_a_deleted_environment_is_built_again(plugin):
    plugin.session()
    shutil.rmtree(plugin.data / "venv")
    assert plugin.session() == 2


def test_a_python_that_cannot_run_it_is_passed_over(plugin):
    (plugin.tools / "python3").rename(plugin.tools / "python3.11")
    (plugin.tools / "python3").symlink_to(shutil.which("false"))
    assert plugin.session() == 1


def test_without_python_the_log_says_so(plugin):
    (plugin.tools / "python3").unlink()
    assert plugin.session() == 0
    assert "needs Python 3.11 or newer" in plugin.log


def test_nothing_in_the_project_is_imported(plugin, sandbox):
    (sandbox.project / "tomllib.py").write_text("raise SystemExit(1)")
    sandbox.env["PYTHONPATH"] = str(sandbox.project)
    assert plugin.session() == 1


def test_a_linked_gemini_extension_finds_the_source(plugin):
    assert plugin.session("packages/gemini/plugin/prepare.sh") == 1


def test_a_copied_gemini_extension_finds_the_source(plugin, sandbox):
    source = plugin.root / "packages/gemini/plugin"
    copy = shutil.copytree(source, sandbox.home / ".gemini/extensions/dejavu")
    record = json.dumps({"source": str(source), "type": "local"}, indent=2, ensure_ascii=False)
    (copy / ".gemini-extension-install.json").write_text(record, encoding="utf-8")
    assert plugin.session(copy / "prepare.sh") == 1
