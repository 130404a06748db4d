"""`dejavu demo`: the whole loop, on a throwaway store."""

import os
import shlex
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

_RELEASE = "python release.py"
_SCRIPTS = {
    "changelog.py": """\
import sys
if "--dry-run" not in sys.argv:
    sys.exit("error: unknown option '--dryrun'\\n(Did you mean --dry-run?)")
print("would add 3 entries")
""",
    "release.py": """\
import os, sys
sys.exit("error: the release branch is frozen" if os.path.exists("FROZEN") else print("released"))
""",
    "backend/test_cart.py": """\
import unittest
class Cart(unittest.TestCase):
    def test_total(self):
        self.assertEqual(sum([2, 3]), 5)
""",
}
_EXPECTED_EVENTS = ("fixed", "recipe", "briefed", "promoted", "reminded", "blocked", "override", "healed")


def demo() -> None:
    """Watch it work, in a small made-up project. It runs on a throwaway store."""
    from dejavu.core._services.demo import SIBLING_SECONDS, demo_project

    if not (names := host_names()):
        raise DejavuError("The demo runs a host's hook, and no host package is installed.")
    with demo_project(load_host(names[0])) as project:
        (project.root / "backend").mkdir()
        for name, script in _SCRIPTS.items():
            (project.root / name).write_text(script, "utf-8")
        _learn_a_fix_and_a_recipe(project)
        _remind_block_and_heal(project, SIBLING_SECONDS)
        logged = project.logged()
    for event in _EXPECTED_EVENTS:
        if event not in logged:
            raise DejavuError(f"The demo did not go as it should: nothing was {event}. Reinstall dejavu.")
    _narrate("The gate has healed. Each denial above came from a real hook process.")


def _learn_a_fix_and_a_recipe(project: "DemoProject") -> None:
    wrong, right = "python changelog.py --dryrun", "python changelog.py --dry-run"
    _narrate("Session 1. The agent guesses a flag, and then finds the right one. It also runs the tests.")
    _attempt(project, 1, wrong)
    _attempt(project, 1, right)
    _attempt(project, 1, "cd backend && python -m unittest -q -k total")
    _narrate("Session 2. It has forgotten, and dejavu adds the fix to the error.")
    _attempt(project, 2, wrong)
    _attempt(project, 2, right)
    _attempt(project, 2, "cd backend && python -m unittest")
    _narrate("Session 3. Both have worked in two sessions, so this one starts with them.")
    _quote(project.start("demo-3"), "green")
    _narrate("If the agent tries the wrong flag all the same, it gets the fix before the call runs.")
    _attempt(project, 3, wrong)


def _remind_block_and_heal(project: "DemoProject", seconds_before_a_retry: float) -> None:
    (project.root / "FROZEN").touch()
    _narrate("Session 4. Another command fails twice, and nothing fixes it. dejavu only watches.")
    _attempt(project, 4, _RELEASE)
    _attempt(project, 4, _RELEASE)
    _narrate("Session 5. A third failure makes it a gate.")
    _attempt(project, 5, _RELEASE)
    _narrate("Session 6. The first attempt is not run.")
    _attempt(project, 6, _RELEASE)
    time.sleep(seconds_before_a_retry)
    _narrate("The agent ignores the reminder. Its retry runs and fails, and after that it is blocked.")
    _attempt(project, 6, _RELEASE)
    _attempt(project, 6, _RELEASE)
    (project.root / "FROZEN").unlink()
    _narrate("The freeze ends. The override gets through, and three successes heal the gate.")
    _attempt(project, 6, f"{_RELEASE} # dejavu:proceed")
    _attempt(project, 6, _RELEASE)
    _attempt(project, 6, _RELEASE)


def _attempt(project: "DemoProject", session: int, command: str) -> None:
    """Do as a host does: ask the hook, run the command unless it objects, and report the outcome."""
    call = Call("bash", command, f"demo-{session}", str(project.root), os.urandom(4).hex())
    out.print(Text.assemble(("  $ ", "dim"), (command, "bold")))
    if denial := project.ask_hook(call):
        _quote(denial, "red")
        return
    move, _, python_command = command.rpartition(" && ")
    argv = [sys.executable, "-I", *shlex.split(python_command, comments=True)[1:]]
    done = subprocess.run(argv, cwd=project.root / move.removeprefix("cd "), capture_output=True, text=True)
    output = done.stdout + done.stderr
    _quote(output, "")
    outcome = Outcome("failure" if done.returncode else "success", output, done.returncode)
    _quote(project.report(call, outcome), "yellow")


def _narrate(text: str) -> None:
    out.print(f"\n{text}", style="cyan")


def _quote(text: str, style: str) -> None:
    for line in text.splitlines():
        out.print(f"    {line}", style=style)
