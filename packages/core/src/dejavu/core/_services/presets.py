"""The sets of rules that `rule add --preset` writes, fitted to the checkout."""

import contextlib
import json
import os
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from msgspec import Struct, convert, field

from dejavu.core._errors import DejavuError
from dejavu.core._model.rules import Rule
from dejavu.core._project.workspace import Disk
from dejavu.core._rules.reading import rule_from

_FOLDER_DEPTH = 3
_NOT_THE_PROJECT_S = {"node_modules", "vendor", "venv", "target", "dist", "build"}


@dataclass(frozen=True, slots=True)
class Preset:
    name: str
    about: str
    rules: tuple[Rule, ...]
    obstacle: str = ""
    """Why it has no rules here."""


class _Manager(Struct, kw_only=True, forbid_unknown_fields=True):
    lock_files: list[str] = field(default_factory=list)
    jobs: dict[str, str]
    """The commands that are forbidden where it is not the project's manager."""
    also: dict[str, str] = field(default_factory=dict)
    """How it does the jobs for which others have a command of their own."""
    unless: list[str] = field(default_factory=list)


class _Written(Struct, kw_only=True, forbid_unknown_fields=True):
    about: str
    rules: list[dict[str, str]] = field(default_factory=list)
    languages: dict[str, dict[str, _Manager]] = field(default_factory=dict)


def presets() -> list[Preset]:
    return [_fitted(name, written) for name, written in _written().items()]


def preset_rules(name: str, *, is_global: bool) -> tuple[Rule, ...]:
    known = _written()
    if (written := known.get(name.lower())) is None:
        raise DejavuError(f"There is no preset called {name!r}. There are: {', '.join(known)}.")
    if is_global and written.languages:
        raise DejavuError(f"{name} goes by one project's lock file, so it cannot be global.")
    preset = _fitted(name, written)
    if preset.obstacle:
        raise DejavuError(preset.obstacle)
    return preset.rules


def _written() -> dict[str, _Written]:
    text = files("dejavu.core._rules").joinpath("presets.toml").read_text("utf-8")
    return {name: convert(table, _Written) for name, table in tomllib.loads(text).items()}


def _fitted(name: str, written: _Written) -> Preset:
    rules = [rule_from(table) for table in written.rules]
    root = Path(Disk(None).locate(os.getcwd()).worktree)
    try:
        for managers in written.languages.values():
            rules += _manager_rules(root, managers)
    except DejavuError as doubt:
        return Preset(name, written.about, (), str(doubt))
    if not rules:
        names = [
            file for each in written.languages.values() for manager in each.values() for file in manager.lock_files
        ]
        return Preset(name, written.about, (), f"{root} has none of these lock files: {', '.join(names)}.")
    return Preset(name, written.about, tuple(rules))


def _manager_rules(root: Path, managers: dict[str, _Manager]) -> Iterator[Rule]:
    """A rule holds in every folder, so a manager that has a lock file in any of them is left alone."""
    owners = {file: name for name, manager in managers.items() for file in manager.lock_files}
    locks = {path: owners[path.name] for path in _files(root) if path.name in owners}
    if not locks:
        return
    at_top = {path: name for path, name in locks.items() if path.parent == root}
    candidates = set((at_top or locks).values())
    chosen = _declared_manager(root) if len(candidates) > 1 else candidates.copy().pop()
    if chosen not in candidates:
        listed = ", ".join(sorted(path.relative_to(root).as_posix() for path in at_top or locks))
        raise DejavuError(f"The lock files are of more than one package manager: {listed}. Remove the stale one.")
    in_use = {chosen} | {name for path, name in locks.items() if path not in at_top}
    own = managers[chosen].jobs | managers[chosen].also
    for name, other in managers.items():
        for job, command in other.jobs.items() if name not in in_use else ():
            how = "" if job in own else f" Add a package with `{own['add']}`, and install all with `{own['install']}`."
            # Which of several managers is meant depends on the folder.
            use = own.get(job, "") if len(in_use) == 1 else ""
            say = f"This project uses {' and '.join(sorted(in_use))}.{how}"
            yield rule_from({"when": command, "use": use, "unless": other.unless, "say": say})


def _files(root: Path) -> Iterator[Path]:
    for folder, folders, names in os.walk(root):
        is_deepest = len(Path(folder).relative_to(root).parts) == _FOLDER_DEPTH
        folders[:] = [name for name in folders if not (is_deepest or name[0] == "." or name in _NOT_THE_PROJECT_S)]
        yield from (Path(folder, name) for name in names)


def _declared_manager(root: Path) -> str:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        return str(json.loads((root / "package.json").read_bytes())["packageManager"]).partition("@")[0]
    return ""
