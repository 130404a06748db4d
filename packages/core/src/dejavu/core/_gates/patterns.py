"""From a call to its patterns: those it could meet, and those that its failure counts towards."""

import ntpath
import posixpath
import re
from dataclasses import dataclass

from dejavu.core._causes import Diagnosis, suspects
from dejavu.core._model.calls import Call
from dejavu.core._model.gates import COMMAND, Pattern, Status, fingerprint
from dejavu.core._scrub import scrub_for_key
from dejavu.core._shell import Script, Signature, Step, conceal_pattern, mask, parse

_TEXT_LENGTH = 400


@dataclass(frozen=True, slots=True)
class Match:
    """A way in which a shell call would meet the gate with this key."""

    key: str
    how: str
    """`command`, `segment` (one command of several), `cause` or `imported`."""
    steps: tuple[Step, ...]
    signature: Signature | None = None
    argument: str = ""
    """The one that the program does not know, for a cause that blames one."""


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
        if script.main != (step,):
            found.append(Match(key_of(COMMAND, "bash", step.signature.text), "segment", (step,), step.signature))
        for cause, subject in suspects(step):
            argument = subject.rpartition(" ")[2] if cause.startswith("unknown-") else ""
            found.append(Match(key_of(cause, "bash", subject), "cause", (step,), argument=argument))
    return found


def whole_line(script: Script) -> Match:
    return Match(key_of(COMMAND, "bash", script.signature.text), "command", script.main, script.signature)


def command_pattern(script: Script) -> Pattern:
    signature = script.signature
    ceiling: Status = "blocking"
    if not signature.concrete:
        ceiling = "watching"
    elif script.diagnostic or not script.parsed:
        ceiling = "reminding"
    text = conceal_pattern(signature.text)
    return Pattern(whole_line(script).key, COMMAND, "bash", text, signature.portable, ceiling)


def cause_pattern(diagnosis: Diagnosis, tool: str, *, foreseeable: bool) -> Pattern:
    """A cause that cannot be seen in a command before it runs can only add notes."""
    ceiling: Status = "watching" if tool != "bash" else "blocking" if foreseeable else "reminding"
    # Editing and writing before reading are one habit.
    key = key_of(diagnosis.cause, "bash" if tool == "bash" else "edit", diagnosis.subject)
    return Pattern(key, diagnosis.cause, tool, diagnosis.subject, diagnosis.portable, ceiling)


def ceiling_of_text(kind: str, tool: str, text: str) -> Status:
    """For a pattern that comes from a file, with no call to go by."""
    if tool != "bash":
        return "watching"
    return "reminding" if kind == COMMAND and parse(text[:_TEXT_LENGTH]).diagnostic else "blocking"


def file_pattern(call: Call, worktree: str) -> Pattern:
    if call.tool in ("glob", "grep"):
        text = mask(scrub_for_key(call.subject))
    else:
        text = _relative(call.subject, call.cwd, worktree)
    return Pattern(key_of(COMMAND, call.tool, text), COMMAND, call.tool, text, ceiling="watching")


def folder_of(cwd: str, worktree: str) -> str:
    cwd, worktree = _forward(cwd), _forward(worktree)
    return cwd.removeprefix(worktree).lstrip("/") if f"{cwd}/".startswith(f"{worktree}/") else cwd


def file_name(path: str) -> str:
    return ntpath.basename(path)


def _relative(path: str, cwd: str, worktree: str) -> str:
    path = _forward(path)
    whole = posixpath.normpath(path if ntpath.isabs(path) else posixpath.join(_forward(cwd), path))
    inside = folder_of(whole, worktree)
    return inside if inside != whole else file_name(whole)


def _forward(path: str) -> str:
    return path.replace("\\", "/").rstrip("/")
