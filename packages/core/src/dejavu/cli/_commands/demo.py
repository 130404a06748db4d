"""`dejavu demo`: three sessions of a scripted agent, on a throwaway store."""

import os
import shlex
import subprocess
import sys
from typing import TYPE_CHECKING

from rich.text import Text

from dejavu.cli._output import out
from dejavu.core import Call, DejavuError, Outcome
from dejavu.core._services.hosts import host_names, load_host

if TYPE_CHECKING:
    from dejavu.core._services.demo import DemoProject

_GENERATE = "python tools/generate.py"
_TEST = "python -m unittest discover -s tests"
_NOTE = "`python tools/changelog.py --dry-run` previews the changelog; without the flag it needs the network."
_FILES = {
    # The least that makes a repository, since there may be no git here.
    ".git/HEAD": "ref: refs/heads/main\n",
    ".git/objects/.keep": "",
    ".git/refs/.keep": "",
    ".gitignore": "prices.json\n",
    "tools/generate.py": 'open("prices.json", "w").write("[2, 3]")\nprint("wrote prices.json")\n',
    "tools/changelog.py": 'print("would add 3 entries")\n',
    "tests/test_cart.py": """\
import json, os, unittest
if not os.path.exists("prices.json"):
    print("prices.json: No such file or directory", flush=True)
    os._exit(2)
class Cart(unittest.TestCase):
    def test_total(self):
        with open("prices.json") as prices:
            self.assertEqual(sum(json.load(prices)), 5)
""",
}
_RULES = '[[rule]]\nwhen = "pip install"\nuse = "uv add"\nsay = "This project uses uv."\n'


def demo() -> None:
    """Watch it work, in a small made-up project. Nothing of yours is read or changed."""
    from dejavu.core._services.demo import demo_project

    if not (names := host_names()):
        raise DejavuError("The demo runs a host's hook, and no host package is installed.")
    with demo_project(load_host(names[0]), _FILES, _RULES) as project:
        _first_session(project)
        _second_session(project)
        _third_session(project)
    _narrate("The agent was a script. Its commands ran, and each denial came from a real hook.")


def _first_session(project: "DemoProject") -> None:
    _narrate("Session 1. The agent forgets where it is. dejavu needs no history for that.")
    _expect(_attempt(project, 1, "python tests/test_cart.py", "tests"), "RUN: python test_cart.py")
    _narrate("The tests need a generated file. The agent finds that out the slow way.")
    _attempt(project, 1, _TEST)
    _attempt(project, 1, _GENERATE)
    _attempt(project, 1, _TEST)
    _narrate("It leaves a note on another command. That is kept because the call worked.")
    _attempt(project, 1, f"python tools/changelog.py --dry-run # dejavu:note {_NOTE}")


def _second_session(project: "DemoProject") -> None:
    (project.root / "prices.json").unlink()
    _narrate("Session 2, in a clean checkout. The same error now comes with what cured it.")
    _expect(_attempt(project, 2, _TEST), _GENERATE)
    _attempt(project, 2, f"{_GENERATE} && {_TEST}")


def _third_session(project: "DemoProject") -> None:
    (project.root / "prices.json").unlink()
    _narrate("Session 3, in another clean checkout, starts with all that, and with your rule.")
    digest = project.start("demo-3")
    _quote(digest, "green")
    _expect(digest, _GENERATE, _NOTE)
    _narrate("If the agent breaks the rule all the same, it is stopped and given the right call.")
    _expect(_attempt(project, 3, "pip install requests"), "RUN: uv add requests")


def _attempt(project: "DemoProject", session: int, command: str, folder: str = "") -> str:
    """Do as a host does: ask the hook, run the command unless it objects, and report how it ended.

    Returns what dejavu said.
    """
    call = Call("bash", command, f"demo-{session}", str(project.root / folder), os.urandom(4).hex())
    out.print(Text.assemble((f"  {folder}$ ", "dim"), (command, "bold")))
    if denial := project.ask_hook(call):
        _quote(denial, "red")
        return denial
    outcome = _run(call)
    _quote(outcome.output, "")
    said = project.report(call, outcome)
    _quote(said, "yellow")
    return said


def _run(call: Call) -> Outcome:
    output, code = "", 0
    for program, *arguments in (shlex.split(step, comments=True) for step in call.subject.split(" && ")):
        if program != "python":
            raise DejavuError(f"The demo did not go as it should: `{program}` was not stopped. Reinstall dejavu.")
        done = subprocess.run([sys.executable, "-I", *arguments], cwd=call.cwd, capture_output=True, text=True)
        output, code = output + done.stdout + done.stderr.replace(sys.executable, "python"), done.returncode
        if code:
            break
    return Outcome("failure" if code else "success", output, code)


def _expect(said: str, *parts: str) -> None:
    for part in parts:
        if part not in said:
            raise DejavuError(f"The demo did not go as it should: dejavu did not say {part!r}. Reinstall it.")


def _narrate(text: str) -> None:
    out.print(f"\n{text}", style="cyan")


def _quote(text: str, style: str) -> None:
    for line in filter(None, text.splitlines()):
        out.print(f"    {line}", style=style)
