"""`dejavu demo`: the whole loop, on a throwaway store."""

import os
import subprocess
import sys
import time
from typing import TYPE_CHECKING

from rich.text import Text

from dejavu.cli._output import out
from dejavu.core import Call, DejavuError, Outcome
from dejavu.core._services.hosts import host_names, load_host

if TYPE_CHECKING:
    from dejavu.core._services.demo import DemoProject

_COMMAND = "python release.py"
_SCRIPT = """\
import os, sys
sys.exit("error: the release branch is frozen" if os.path.exists("FROZEN") else print("released"))
"""
_EXPECTED_EVENTS = ("promoted", "reminded", "blocked", "override", "healed")


def demo() -> None:
    """Watch the whole loop. A failing command earns a reminder, then a block, and heals, on a throwaway store."""
    from dejavu.core._services.demo import SIBLING_SECONDS, demo_project

    if not (names := host_names()):
        raise DejavuError("The demo runs a host's hook, and no host package is installed.")
    with demo_project(load_host(names[0])) as project:
        (project.root / "release.py").write_text(_SCRIPT, "utf-8")
        (project.root / "FROZEN").touch()
        _narrate("Session 1. A command fails twice, and dejavu only watches.")
        _attempt(project, session=1)
        _attempt(project, session=1)
        _narrate("Session 2. The agent has forgotten. A third failure makes it a gate.")
        _attempt(project, session=2)
        _narrate("Session 3. The first attempt is not run.")
        _attempt(project, session=3)
        time.sleep(SIBLING_SECONDS)
        _narrate("The agent ignores the reminder. Its retry runs and fails, and after that it is blocked.")
        _attempt(project, session=3)
        _attempt(project, session=3)
        (project.root / "FROZEN").unlink()
        _narrate("The freeze ends. The override gets through, and three successes heal the gate.")
        _attempt(project, session=3, command=f"{_COMMAND} # dejavu:proceed")
        _attempt(project, session=3)
        _attempt(project, session=3)
        logged = project.logged()
    for event in _EXPECTED_EVENTS:
        if event not in logged:
            raise DejavuError(f"The demo did not go as it should: nothing was {event}. Reinstall dejavu.")
    _narrate("The gate has healed. Each verdict above came from a real hook process.")


def _attempt(project: "DemoProject", session: int, command: str = _COMMAND) -> None:
    """Do as a host does: ask the hook, run the command unless it objects, and report the outcome."""
    call = Call("bash", command, f"demo-{session}", str(project.root), os.urandom(4).hex())
    out.print(Text.assemble(("  $ ", "dim"), (command, "bold")))
    if denial := project.ask_hook(call):
        _quote(denial, "red")
        return
    argv = [sys.executable, "-I", "release.py"]
    done = subprocess.run(argv, cwd=project.root, capture_output=True, text=True)
    output = done.stdout + done.stderr
    _quote(output, "")
    outcome = Outcome("failure" if done.returncode else "success", output, done.returncode)
    _quote(project.report(call, outcome), "yellow")


def _narrate(text: str) -> None:
    out.print(f"\n{text}", style="cyan")


def _quote(text: str, style: str) -> None:
    for line in text.splitlines():
        out.print(f"    {line}", style=style)
