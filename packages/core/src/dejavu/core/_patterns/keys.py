"""From a call to its patterns: those it could meet, and those that its failure counts towards."""

import ntpath
import posixpath
import re
from functools import lru_cache
from typing import NamedTuple

from dejavu.core._causes import Diagnosis, cause_named, suspects
from dejavu.core._model.calls import FILE_TOOLS, Call
from dejavu.core._model.gates import COMMAND, Pattern, Status, fingerprint
from dejavu.core._project.checkout import folder_of, forward
from dejavu.core._scrub import scrub_for_key
from dejavu.core._secrets import conceal_pattern
from dejavu.core._shell import Script, Signature, Step, mask, parse

_TEXT_LENGTH = 400
_ARGUMENTS = ("flag", "subcommand", "field")


class Match(NamedTuple):
    """A way in which a shell call would meet the gate with this key."""

    key: str
    how: str
    """`command`, `segment` (one step of several), `cause` or `imported`."""
    steps: tuple[Step, ...]
    signature: Signature | None = None
    argument: str = ""
    """The one that the program does not know, for a cause that blames one."""


@lru_cache(maxsize=1024)
def key_of(kind: str, tool: str, text: str) -> str:
    return fingerprint(kind, tool, text)


def script_of(call: Call) -> Script:
    """The command with the files under its folder named from there, so that either spelling has the same key."""
    script, prefix = parse(call.subject), call.cwd.rstrip("/") + "/"
    if prefix == "/" or prefix not in call.subject or script.changes_directory:
        return script
    programs = {step.words[0] for step in script.steps}
    inside = re.compile(rf"""(?<![^\s"'=]){re.escape(prefix)}([\w.][^\s"';|&)]*)""")
    return parse(inside.sub(lambda path: f"./{path[1]}" if path[0] in programs else path[1], call.subject))


def matches(script: Script) -> list[Match]:
    found = []
    if script.main:
        found.append(whole_line(script))
    for step in script.steps:
        if len(script.main) > 1 or step not in script.main:
            found.append(one_step(step))
        for cause, subject in suspects(step):
            argument = subject.rpartition(" ")[2] if cause_named(cause).lacks in _ARGUMENTS else ""
            found.append(Match(key_of(cause, "bash", subject), "cause", (step,), argument=argument))
    return found


def whole_line(script: Script) -> Match:
    return Match(key_of(COMMAND, "bash", script.signature.text), "command", script.main, script.signature)


def one_step(step: Step) -> Match:
    return Match(key_of(COMMAND, "bash", step.signature.text), "segment", (step,), step.signature)


def can_be_denied(script: Script, match: Match) -> bool:
    """Whether a gate could ever stop this call. One that is learned only from other calls just adds notes."""
    steps = match.steps
    return script.parsed and not (all(step.diagnostic for step in steps) or all(step.optional for step in steps))


def command_pattern(script: Script, match: Match) -> Pattern:
    signature = match.signature or script.signature
    ceiling: Status = "blocking" if can_be_denied(script, match) else "reminding"
    if not signature.concrete:
        ceiling = "watching"
    return Pattern(match.key, COMMAND, "bash", conceal_pattern(signature.text), signature.portable, ceiling)


def cause_pattern(diagnosis: Diagnosis, tool: str, *, can_deny: bool) -> Pattern:
    """A cause that cannot be seen in a command before it runs can only add notes."""
    ceiling: Status = "blocking" if can_deny else "reminding"
    if tool != "bash":
        ceiling = "watching"
    # Editing and writing before reading are one habit.
    key = key_of(diagnosis.cause, "bash" if tool == "bash" else "edit", diagnosis.subject)
    return Pattern(key, diagnosis.cause, tool, diagnosis.subject, diagnosis.portable, ceiling)


def ceiling_of_text(kind: str, tool: str, text: str) -> Status:
    """For a pattern that comes from a file, with no call to go by."""
    if tool != "bash":
        return "watching" if tool in FILE_TOOLS else "reminding"
    return "reminding" if kind == COMMAND and parse(text[:_TEXT_LENGTH]).diagnostic else "blocking"


def file_pattern(call: Call, worktree: str) -> Pattern:
    if call.tool in ("glob", "grep"):
        text = mask(scrub_for_key(call.subject))
    else:
        text = _relative(call.subject, call.cwd, worktree)
    return Pattern(key_of(COMMAND, call.tool, text), COMMAND, call.tool, text, ceiling="watching")


def project_path(call: Call, worktree: str) -> str:
    """A file tool's path from the project's root. It stays absolute if it is outside."""
    path = forward(call.subject)
    whole = posixpath.normpath(path if ntpath.isabs(path) else posixpath.join(forward(call.cwd), path))
    return folder_of(whole, worktree)


def file_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]


def _relative(path: str, cwd: str, worktree: str) -> str:
    path = forward(path)
    whole = posixpath.normpath(path if ntpath.isabs(path) else posixpath.join(forward(cwd), path))
    inside = folder_of(whole, worktree)
    return inside if inside != whole else file_name(whole)
