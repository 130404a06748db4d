"""`dejavu demo`: the whole loop, on a throwaway store."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from rich.text import Text

from dejavu.cli._output import out
from dejavu.core._engine import Pipelines
from dejavu.core._errors import DejavuError
from dejavu.core._gates.workspace import Disk
from dejavu.core._hook.command import hook_argv
from dejavu.core._lifecycle.policy import SIBLING_SECONDS
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._paths import Paths
from dejavu.core._settings import Settings
from dejavu.core._store import EventLog, Store
from dejavu.core.hosts._host import Host, host_names, load_host

_COMMAND = "python release.py"
_SCRIPT = """\
import os, sys
sys.exit("error: the release branch is frozen" if os.path.exists("FROZEN") else print("released"))
"""


def demo() -> None:
    """Watch the whole loop. A failing command earns a reminder, then a block, and heals, on a throwaway store."""
    if not (names := host_names()):
        raise DejavuError("The demo runs a host's hook, and no host package is installed.")
    with tempfile.TemporaryDirectory(prefix="dejavu-demo-", ignore_cleanup_errors=True) as folder:
        root = Path(folder).resolve()
        paths = Paths.locate(root / "home")
        with contextlib.closing(Store.open(paths)) as store:
            _play(_Stage(load_host(names[0]), root, Pipelines(store, Settings(), Disk(None), time.time)), paths)


@dataclass(frozen=True)
class _Stage:
    host: Host
    root: Path
    pipelines: Pipelines

    def attempt(self, session: int, command: str = _COMMAND) -> None:
        """Do as a host does: ask the hook, run the command unless it objects, and report the outcome."""
        call = Call("bash", command, f"demo-{session}", str(self.root), os.urandom(4).hex())
        out.print(Text.assemble(("  $ ", "dim"), (command, "bold")))
        if denial := self._ask_hook(call):
            _quote(denial, "red")
            return
        done = subprocess.run([sys.executable, "-I", "release.py"], cwd=self.root, capture_output=True, text=True)
        output = done.stdout + done.stderr
        _quote(output, "")
        outcome = Outcome("failure" if done.returncode else "success", output, done.returncode)
        _quote(self.pipelines.after(call, outcome).message, "yellow")

    def _ask_hook(self, call: Call) -> str | None:
        from dejavu.core._install.host_setup import HostSetup

        payload = json.dumps(HostSetup.of(self.host).wiring.probe(call)).encode()
        home = str(self.root / "home")
        env = {name: os.environ[name] for name in ("SYSTEMROOT", "LD_LIBRARY_PATH") if name in os.environ}
        env |= {"HOME": home, "USERPROFILE": home, "DEJAVU_HOME": home, "DEJAVU_RESIDENT": "0"}
        done = subprocess.run(hook_argv(self.host.name), input=payload, capture_output=True, cwd=self.root, env=env)
        texts = _strings(json.loads(done.stdout or "null"))
        return next((text for text in texts if text.startswith(("[dejavu] REMINDER", "[dejavu] BLOCK"))), None)


def _play(stage: _Stage, paths: Paths) -> None:
    (stage.root / "release.py").write_text(_SCRIPT, "utf-8")
    (stage.root / "FROZEN").touch()
    _narrate("Session 1. A command fails twice, and dejavu only watches.")
    stage.attempt(1)
    stage.attempt(1)
    _narrate("Session 2. The agent has forgotten. A third failure makes it a gate.")
    stage.attempt(2)
    _narrate("Session 3. The first attempt is not run.")
    stage.attempt(3)
    time.sleep(SIBLING_SECONDS)
    _narrate("The agent ignores the reminder. Its retry runs and fails, and after that it is blocked.")
    stage.attempt(3)
    stage.attempt(3)
    (stage.root / "FROZEN").unlink()
    _narrate("The freeze ends. The override gets through, and three successes heal the gate.")
    stage.attempt(3, f"{_COMMAND} # dejavu:proceed")
    stage.attempt(3)
    stage.attempt(3)
    story = [event["type"] for event in EventLog(paths).read()]
    if missing := [step for step in ("promoted", "reminded", "blocked", "override", "healed") if step not in story]:
        raise DejavuError(f"The demo did not go as it should: nothing was {missing[0]}. Reinstall dejavu.")
    _narrate("The gate has healed. Each verdict above came from a real hook process.")


def _narrate(text: str) -> None:
    out.print(f"\n{text}", style="cyan")


def _quote(text: str, style: str) -> None:
    for line in text.splitlines():
        out.print(f"    {line}", style=style)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for item in value.values():
            yield from _strings(item)
    elif isinstance(value, str):
        yield value
