"""The service behind `export`: the project's part of the digest, as a block in a Markdown file."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from dejavu.core._api.project import open_project
from dejavu.core._edited_files.rule_files import is_rule_trusted, rule_files
from dejavu.core._engine import Pipelines
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._model.calls import Call
from dejavu.core._program import program_name
from dejavu.core._publishing import HeldBack, public_lines
from dejavu.core._rules.wording import instruction
from dejavu.core._scrub import anonymise
from dejavu.core._session.context import CallContext

__all__ = ["Exported", "export"]

_START, _END = "<!-- dejavu:start -->", "<!-- dejavu:end -->"
_MARKER = re.compile(r"(?<![^\r\n\ufeff])[ \t]*<!--[ \t]*dejavu:(start|end)[ \t]*-->", re.IGNORECASE)
_HEADING = "Rules and working commands of this project, written by `dejavu export`. Paths count from its root."
_MAX_BYTES = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Exported:
    """What the block holds, and whether the file had that already."""

    lines: tuple[str, ...]
    was_current: bool
    held_back: tuple[HeldBack, ...] = ()


def export(file: Path, *, check: bool) -> Exported:
    """Bring the file's block up to date or, with `check`, only compare it."""
    with open_project() as project:
        service = project.service
        pipelines = Pipelines(service.store, service.settings, service.workspace, lambda: service.now)
        context = pipelines.context(Call("", "", "", os.getcwd()))
        learned, held_back = public_lines(context)
        lines = tuple(map(_harmless, (*_rule_lines(context), *learned)))
    text = _read(file)
    updated = _with_block(file, text, lines)
    if updated != text and not check:
        write_atomically(_target(file, context.place.worktree), updated.encode())
    return Exported(lines, was_current=updated == text, held_back=tuple(held_back))


def _rule_lines(context: CallContext) -> list[str]:
    service = context.service
    lines: list[str] = []
    for file in rule_files(service, context.place):
        if file.is_global:
            continue
        if file.mistake:
            raise DejavuError(f"{file.mistake} Nothing was exported.")
        rules = service.store.rules.all(file.path)
        # In an instruction file they would pass for the user's words, and without them the block would shrink.
        if not all(is_rule_trusted(service, file, rule) for rule in rules):
            remedy = f"Run `{program_name()} trust` first, or set DEJAVU_TRUST_PROJECT=1 in CI."
            raise DejavuError(f"{file.path} has rules that you have not trusted. {remedy}")
        lines += map(instruction, rules)
    return lines


def _harmless(text: str) -> str:
    """One line that can neither open nor close a comment."""
    line = " ".join(anonymise(text).split())
    return line.replace("<!--", "<! --").replace("-->", "-- >").replace("--!>", "--! >")


def _read(file: Path) -> str:
    """A byte order mark stays in the text, and so is written back."""
    if not file.exists():
        return ""
    if not file.is_file() or file.stat().st_size > _MAX_BYTES:
        raise DejavuError(f"{file} must be a regular file of at most {_MAX_BYTES // 2**20} MiB. It was left alone.")
    content = file.read_bytes()
    try:
        return content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise DejavuError(f"{file}:{line}: The file must be saved as UTF-8. It was left alone.") from None


def _with_block(file: Path, text: str, lines: tuple[str, ...]) -> str:
    ending = "\r\n" if "\r\n" in text else "\n"
    body = ["", _HEADING, "", *(f"- {line}" for line in lines), ""] if lines else []
    inside = ending.join(["", *body, ""])
    markers = list(_MARKER.finditer(text))
    if not markers:
        return f"{text}{_gap(text, ending)}{_START}{inside}{_END}{ending}"
    _check_markers(file, text, markers)
    start, end = markers[0].end(), markers[1].start()
    # A formatter may have changed the blank lines and the line ends.
    if text[start:end].split() == inside.split():
        return text
    return text[:start] + inside + text[end:]


def _gap(text: str, ending: str) -> str:
    if not text.strip("\ufeff") or text.endswith(ending * 2):
        return ""
    return ending if text.endswith("\n") else ending * 2


def _check_markers(file: Path, text: str, markers: list[re.Match[str]]) -> None:
    kinds = [marker[1].lower() for marker in markers]
    if kinds == ["start", "end"]:
        return
    wrong = markers[2] if kinds[:2] == ["start", "end"] else markers[0]
    line = text.count("\n", 0, wrong.start()) + 1
    raise DejavuError(f"{file}:{line}: The file must have one {_START}, and one {_END} after it. It was left alone.")


def _target(file: Path, worktree: str) -> Path:
    """`CLAUDE.md` is often a link to `AGENTS.md`, but a repository's link must not lead out of it."""
    target = file.resolve()
    folders = (Path(os.path.realpath(folder)) for folder in Path(os.path.abspath(file)).parents)
    is_in_repository = any(folder.is_relative_to(worktree) for folder in folders)
    if is_in_repository and not target.is_relative_to(worktree):
        raise DejavuError(f"{file} leads out of the repository through a link, so it was not written.")
    return target
