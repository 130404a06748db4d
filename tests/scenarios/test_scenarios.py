"""Plays every scenario through Claude Code's adapter, in this process. `player.py` does it through installed hooks."""

import contextlib
import json
import marshal
import os
import shutil
import sys
import time
from pathlib import Path

import pytest

from dejavu.cli import main
from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._paths import Paths
from tests.scenarios import player
from tests.wired import posix_only

EVENTS = ("SessionStart", "SubagentStart", "PreToolUse", "PostToolUse", "PostToolUseFailure", "SessionEnd")


class InProcessHost(player.Host):
    def __init__(self, root, env, scenario, monkeypatch):
        hooks = {event: [{"hooks": [{"command": ""}]}] for event in EVENTS}
        (root / ".claude").mkdir()
        (root / ".claude/settings.json").write_text(json.dumps({"hooks": hooks}))
        (root / "bin").mkdir()
        (root / "bin/git").symlink_to(shutil.which("git"))
        self.monkeypatch, self.dispatcher = monkeypatch, None
        super().__init__(root, env, scenario, Path("dejavu"))

    def run(self, *argv, stdin=""):
        if argv[0] == "git":
            return super().run(*argv)
        if argv[0] == self.dejavu:
            return self._run_command(argv[1:])
        self.dispatcher = self.dispatcher or Dispatcher(Paths.locate(self.env["DEJAVU_HOME"]))
        env = {os.fsencode(name): os.fsencode(value) for name, value in self.env.items()}
        request = marshal.dumps((time.time(), ["claude"], str(self.project), env, stdin.encode()))
        return marshal.loads(self.dispatcher.respond(request))[0].decode()

    def _run_command(self, arguments):
        with self.monkeypatch.context() as patch, contextlib.suppress(SystemExit):
            patch.chdir(self.project)
            patch.setattr(sys, "argv", ["dejavu", *arguments])
            for name, value in self.env.items():
                patch.setenv(name, value)
            main()
        return ""


def scenarios():
    for file in sorted(Path(__file__).with_name("data").iterdir()):
        text = file.read_text("utf-8")
        if file.suffix == ".jsonl":
            found = [player.from_pair(json.loads(line)) for line in text.splitlines()]
        else:
            found = json.loads(text)
        for scenario in found:
            # Autofix only adds to what is said, so a pair, which is about what must not be, needs no run without it.
            for autofix in (True,) if file.suffix == ".jsonl" else (False, True):
                yield pytest.param(scenario, autofix, id=f"{file.stem}:{scenario['id']}{':autofix' * autofix}")


@posix_only
@pytest.mark.parametrize(("scenario", "autofix"), list(scenarios()))
def test_scenario(tmp_path, monkeypatch, scenario, autofix):
    # The dispatcher moves to each request's folder.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(player.time, "sleep", lambda _seconds: None)
    env = {"HOME": str(tmp_path), "PATH": os.defpath, "DEJAVU_AUTOFIX": str(int(autofix))}
    host = InProcessHost(tmp_path, env, scenario, monkeypatch)
    try:
        assert player.judge(host, autofix, show=True) == []
    finally:
        if host.dispatcher:
            host.dispatcher.close()
    log = host.folder / "store/state/log.jsonl"
    assert not log.exists() or '"degraded"' not in log.read_text()
