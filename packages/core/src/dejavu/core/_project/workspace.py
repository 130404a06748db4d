"""The engine's only view of the file system, so that a replay can do without one."""

import contextlib
import os
import shutil
from itertools import islice
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from dejavu.core._errors import DejavuError
from dejavu.core._model.gates import fingerprint
from dejavu.core._paths import path_in
from dejavu.core._project.git import ask_git
from dejavu.core._project.listing import files_named
from dejavu.core._project.repository import repository_root
from dejavu.core._project.scopes import Scope

_LONGEST_PATH = 4096
_MOST_CHARACTERS = 256 * 1024
# The start of a JSON file says nothing, and the whole is quick to parse.
_MOST_OF_JSON = 4 * 1024 * 1024
_MOST_ENTRIES = 500


class Place(Struct, frozen=True):
    project: Scope
    """A repository with all its worktrees, or a folder outside any."""
    worktree: str
    """The top of the checkout that the call is made in."""
    folder: str
    """The call's own folder, spelled as `worktree` is."""


class Workspace(Protocol):
    knows_files: bool
    """False if `has_path` cannot tell, and so always says no."""

    def locate(self, cwd: str) -> Place: ...

    def has_path(self, path: str) -> bool: ...

    def read_text(self, path: str) -> str: ...

    def names_in(self, folder: str) -> list[str]: ...

    def has_program(self, name: str) -> bool: ...

    def files_named(self, root: str, name: str) -> list[str]: ...

    def has_revision(self, root: str, name: str) -> bool: ...

    def is_ignored(self, root: str, path: str) -> bool: ...

    def hooks_folder(self, root: str) -> str: ...

    def has_project(self, project: Scope) -> bool: ...


class Disk:
    knows_files = True

    def __init__(self, search_path: str | None) -> None:
        self._search_path = search_path

    def locate(self, cwd: str) -> Place:
        if len(cwd) > _LONGEST_PATH:
            raise DejavuError(f"The working folder's path is over {_LONGEST_PATH} characters long.")
        start = folder = os.path.realpath(cwd)
        while True:
            if root := repository_root(folder):
                in_worktree = None if folder == root else _gate_file(folder)
                return Place(_project(root, _gate_file(root), in_worktree), folder, start)
            folder, name = os.path.split(folder)
            if not name:
                return Place(_project(start, None), start, start)

    def has_path(self, path: str) -> bool:
        return os.path.exists(os.path.expanduser(path))

    def read_text(self, path: str) -> str:
        """The start of a regular file, or "" if there is none to be read."""
        with contextlib.suppress(OSError):
            if os.path.isfile(path):
                with open(path, encoding="utf-8-sig", errors="replace") as stream:
                    return stream.read(_MOST_OF_JSON if path.endswith(".json") else _MOST_CHARACTERS)
        return ""

    def names_in(self, folder: str) -> list[str]:
        """Of its first files and folders, without links."""
        with contextlib.suppress(OSError, ValueError), os.scandir(folder) as entries:
            return sorted(each.name for each in islice(entries, _MOST_ENTRIES) if not each.is_symlink())
        return []

    def has_program(self, name: str) -> bool:
        return shutil.which(name, path=self._search_path) is not None

    def files_named(self, root: str, name: str) -> list[str]:
        return files_named(root, name) if repository_root(root) else []

    def has_revision(self, root: str, name: str) -> bool:
        return bool(ask_git(root, "rev-parse", "--verify", "--quiet", name))

    def is_ignored(self, root: str, path: str) -> bool:
        return bool(ask_git(root, "check-ignore", "--", path))

    def hooks_folder(self, root: str) -> str:
        return os.fsdecode(ask_git(root, "rev-parse", "--git-path", "hooks")).strip()

    def has_project(self, project: Scope) -> bool:
        return os.path.isdir(project.root)


def project_id(root: str) -> str:
    return fingerprint(os.path.normcase(root))


def _project(root: str, file: Path | None, checkout_file: Path | None = None) -> Scope:
    return Scope(project_id(root), root, file, checkout_file)


def _gate_file(checkout: str) -> Path:
    return path_in(checkout, ".dejavu", "gates.json")
