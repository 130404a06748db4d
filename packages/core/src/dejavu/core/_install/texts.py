"""The files that are wholly ours: the skill and `/dejavu`, from one source for every host, and a bridge."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from dejavu.core.hosts import Bridge, Wiring

MARK = "Written by dejavu, which updates and removes this file unless you delete this line."

_SKILL_NAME = "dejavu-reminders"
_SKILL_SUMMARY = (
    "Use when a message starts with [dejavu] (REMINDER, BLOCK or NOTE), after finding the fix for a command that kept"
    " failing, when the user says never to run a command or edit some files,"
    " or before a task in a project that has memory/impressions.jsonl."
)
_COMMAND_SUMMARY = "Check that dejavu works, and report what it has learned. Use when the user asks about dejavu."
_RECALL_BY_HOOK = (
    "dejavu scans each prompt and tells you when it is familiar. To check\n"
    "another subject, run `$program recall scan 'QUERY'` and look at `level`."
)
_RECALL_BY_HAND = "run `$program recall scan 'QUERY'` before each task,\nwith a few words from it, and look at `level`."


def documents(wiring: Wiring, program: str) -> dict[Path, str]:
    """The skill's file and the command's, for agents that run dejavu as `program`."""
    recall = Template(_RECALL_BY_HOOK if wiring.sees_prompts else _RECALL_BY_HAND).substitute(program=program)
    skill = _fill("skill.md", program=program, recall=recall)
    files = {wiring.skills / _SKILL_NAME / "SKILL.md": _markdown(skill, name=_SKILL_NAME, description=_SKILL_SUMMARY)}
    command = _fill("command.md", program=program)
    if wiring.command is None:
        files[wiring.skills / "dejavu" / "SKILL.md"] = _markdown(command, name="dejavu", description=_COMMAND_SUMMARY)
    elif wiring.command.suffix == ".toml":
        files[wiring.command] = f"# {MARK}\ndescription = {json.dumps(_COMMAND_SUMMARY)}\nprompt = '''\n{command}'''\n"
    else:
        files[wiring.command] = _markdown(command, description=_COMMAND_SUMMARY)
    return files


def bridge_text(bridge: Bridge, argv: Sequence[str]) -> str:
    return f"// {MARK}\n// Runs {json.dumps([*argv, '--stdio'])}\n{bridge.source}"


def bridge_argv(data: bytes) -> list[str] | None:
    """The command that an installed bridge runs."""
    found = re.search(rb"^// Runs (\[.*\])", data, re.MULTILINE)
    try:
        return [str(word) for word in json.loads(found[1])] if found else None
    except ValueError:
        return None


def _fill(name: str, **values: str) -> str:
    return Template((Path(__file__).parent / "text" / name).read_text(encoding="utf-8")).substitute(values)


def _markdown(body: str, **front_matter: str) -> str:
    fields = "".join(f"{key}: {value}\n" for key, value in front_matter.items())
    return f"---\n{fields}---\n\n{body}\n<!-- {MARK} -->\n"
