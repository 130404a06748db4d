"""The service behind `export`: the project's part of the digest, as a block in a Markdown file."""

import contextlib
import os
import re
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dejavu.core._api.project import open_project
from dejavu.core._edited_files.checkouts import look_at
from dejavu.core._edited_files.rule_files import described, project_file, read_file, trust_item
from dejavu.core._engine import Pipelines
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._gates.service import GateService
from dejavu.core._model.calls import Call
from dejavu.core._model.rules import Rule
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Disk, Place
from dejavu.core._publishing import HeldBack, Repository, public_lines
from dejavu.core._rules.wording import instruction
from dejavu.core._scrub import anonymise
from dejavu.core._session.context import CallContext
from dejavu.core._settings import Settings
from dejavu.core._store import Store
from dejavu.core._store.gate_file import read_listing
from dejavu.core._store.git_visibility import is_shared
from dejavu.core._trust import is_trusted

__all__ = ["Exported", "check_export", "export"]

_START, _END = "<!-- dejavu:start -->", "<!-- dejavu:end -->"
_MARKER = re.compile(r"(?<![^\r\n\ufeff])[ \t]*<!--[ \t]*dejavu:(start|end)[ \t]*-->", re.IGNORECASE)
_HEADING = "Rules and working commands of this project, written by `dejavu export`. Paths count from its root."
_OWN_HEADING = "Learned on one machine, and not in the shared files. Paths count from the project's root."
_MAX_BYTES = 1024 * 1024


@dataclass(frozen=True, slots=True)
class Exported:
    """What the block holds, and whether the file had that already."""

    lines: tuple[str, ...]
    was_current: bool
    held_back: tuple[HeldBack, ...] = ()


class _AnyMachine(Disk):
    """Which programs are installed and which files were built differs from one clone to the next."""

    knows_files = False

    def __init__(self, worktree: str) -> None:
        super().__init__(None)
        files = {Path(worktree, name) for name in Repository(self, worktree).files}
        self._seen_by_git = files.union(*(file.parents for file in files))

    def has_path(self, path: str) -> bool:
        return Path(os.path.normpath(path)) in self._seen_by_git

    def has_program(self, name: str) -> bool:
        return False


def export(file: Path) -> Exported:
    """Bring the file's block up to date."""
    with open_project() as project:
        service = project.service
        pipelines = Pipelines(service.store, service.settings, service.workspace, lambda: service.now)
        context = pipelines.context(Call("", "", "", os.getcwd()))
        rules = _rules(context.place)
        # In an instruction file they would pass for the user's words, and without them the block would shrink.
        if not all(is_trusted(service.store, service.settings, project.project.id, trust_item(each)) for each in rules):
            remedy = f"Run `{program_name()} trust` first."
            raise DejavuError(f"{project_file(context.place)} has rules that you have not trusted. {remedy}")
        trusted = None if service.settings.trust_project else service.store.trusted_content.all(project.project.id)
        learned, held_back = public_lines(context)
    with _new_machine(context.place, trusted) as newcomer:
        lessons, _ = public_lines(newcomer)
    shared = [_harmless(line) for line in (*map(instruction, rules), *lessons)]
    own = [_harmless(line) for line in learned if line not in lessons]
    text = _read(file)
    updated = _with_block(file, text, _section(_HEADING, shared) + _section(_OWN_HEADING, own))
    if updated != text:
        write_atomically(_target(file, context.place.worktree), updated.encode())
    return Exported((*shared, *own), was_current=updated == text, held_back=tuple(held_back))


def check_export(file: Path) -> Exported:
    """Hold the block against the checkout's shared files. Nothing else counts: no store, no trust and no setting."""
    place = Disk(None).locate(os.getcwd())
    rules = [_harmless(instruction(rule)) for rule in _rules(place)]
    with _new_machine(place, trusted=None) as context:
        lessons, held_back = public_lines(context)
    lines, text = (*rules, *map(_harmless, lessons)), _read(file)
    if not (markers := list(_MARKER.finditer(text))):
        return Exported(lines, was_current=False)
    _check_markers(file, text, markers)
    written, _, own = " ".join(text[markers[0].end() : markers[1].start()].split()).partition(_OWN_HEADING)
    # A lesson may have been shared since it was exported, and a word that is private here may not have been there.
    lessons = [line for line in lessons if not _lists(own, _harmless(line))]
    lessons += [each.title for each in held_back if _lists(written, _harmless(each.title))]
    expected = _section(_HEADING, [*rules, *map(_harmless, sorted(lessons))])
    return Exported(lines, was_current=written.split() == " ".join(expected).split())


def _rules(place: Place) -> tuple[Rule, ...]:
    if not os.path.lexists(file := project_file(place)):
        return ()
    reading = read_file(file)
    if reading.mistakes:
        raise DejavuError(f"{described(file, reading.mistakes[0])} Nothing was exported.")
    return reading.rules


@contextlib.contextmanager
def _new_machine(place: Place, trusted: list[bytes] | None) -> Iterator[CallContext]:
    """One that knows only the checkout's shared gates, and trusts these digests or, given None, all."""
    with contextlib.closing(Store.in_memory()) as store, store.transaction():
        store.trusted_content.add(place.project.id, trusted or ())
        service = GateService(store, Settings(trust_project=trusted is None), _AnyMachine(place.worktree), time.time())
        state = store.scopes.enter(place.project)
        file = place.project.checkout_file or place.project.file
        if file and file.exists() and is_shared(file):
            # Raises for a file that does not parse, which a hook would pass over.
            read_listing(file)
            store.shared_files.in_use = look_at(service, place.project, file)
        yield CallContext(service, store.notebook(time.time), Call("", "", "", place.folder), place, state)


def _lists(part: str, line: str) -> bool:
    return f" - {line} - " in f"{part.rstrip()} - "


def _section(heading: str, lines: list[str]) -> list[str]:
    return ["", heading, "", *(f"- {line}" for line in lines)] if lines else []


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


def _with_block(file: Path, text: str, lines: list[str]) -> str:
    ending = "\r\n" if "\r\n" in text else "\n"
    body = [*lines, ""] if lines else []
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
