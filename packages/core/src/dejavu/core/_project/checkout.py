"""One checkout as one call sees it. Whatever is asked twice is looked up once."""

import json
import os
import posixpath
import tomllib
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from dejavu.core._project.workspace import Workspace

_Value = TypeVar("_Value")


class Checkout:
    """Paths count from its root, unless they are absolute. Without a workspace, nothing can be told of any."""

    def __init__(self, workspace: Workspace | None = None, root: str = "") -> None:
        self.workspace = workspace if workspace and workspace.knows_files else None
        self.root = root.replace("\\", "/")
        self._answers: dict[Hashable, Any] = {}

    def once(self, question: Hashable, answer: Callable[[], _Value]) -> _Value:
        if question not in self._answers:
            self._answers[question] = answer()
        found: _Value = self._answers[question]
        return found

    def exists(self, path: str) -> bool | None:
        """None where that cannot be told, as in a replay."""
        workspace = self.workspace
        return self.once(("exists", path), lambda: workspace.has_path(self._whole(path))) if workspace else None

    def text(self, path: str) -> str:
        workspace = self.workspace
        return self.once(("text", path), lambda: workspace.read_text(self._whole(path))) if workspace else ""

    def table(self, path: str, keys: str = "") -> dict[str, Any]:
        """The table under these dotted keys of a JSON or TOML file. Empty if there is none."""
        found = self.once(("document", path), lambda: self._document(path))
        for key in filter(None, keys.split(".")):
            found = found.get(key) if isinstance(found, dict) else None
        return found if isinstance(found, dict) else {}

    def nearest(self, folder: str, *names: str) -> str:
        """The first of these files in the folder or above it, up to the root, or ""."""
        for above in self.folders_from(folder):
            for path in (posixpath.normpath(posixpath.join(above, name)) for name in names):
                if self.exists(path):
                    return path
        return ""

    def folders_from(self, folder: str) -> list[str]:
        if not is_in_project(folder):
            return [] if folder.startswith("?") else [folder]
        parts = [part for part in folder.split("/") if part != "."]
        return ["/".join(parts[:depth]) or "." for depth in range(len(parts), -1, -1)]

    def files_named(self, name: str) -> list[str]:
        """The project's files and folders with this name, wherever they are. Those that git ignores are left out."""
        return self.workspace.files_named(self.root, name) if self.workspace else []

    def _whole(self, path: str) -> str:
        return path if path.startswith("~") else os.path.join(self.root, path)

    def _document(self, path: str) -> object:
        try:
            return (tomllib.loads if path.endswith(".toml") else json.loads)(self.text(path))
        except (ValueError, RecursionError):
            return None


def is_in_project(folder: str) -> bool:
    return not (folder.startswith(("/", "?", "..", "~")) or folder[1:2] == ":")


def joined(folder: str, path: str) -> str:
    """`?` where either cannot be told."""
    if path == "?" or "$" in path or (folder == "?" and not path.startswith(("/", "~"))):
        return "?"
    return path if path.startswith("~") else posixpath.normpath(posixpath.join(folder, path.replace("\\", "/")))


def seen_from(folder: str, path: str) -> str:
    """A path as it is typed in a folder. Both count from the checkout's root."""
    return posixpath.relpath(f"/{path}", f"/{folder}")


def folder_of(cwd: str, worktree: str) -> str:
    """From the checkout's root, which is "". It stays as it is if it is outside."""
    cwd, worktree = forward(cwd), forward(worktree)
    if not worktree:
        return cwd
    if worktree[1:2] == ":" and f"{cwd}/".lower().startswith(f"/{worktree[0].lower()}/"):
        # Git Bash writes `D:/a` as `/d/a`.
        cwd = worktree[:2] + cwd[2:]
    return cwd.removeprefix(worktree).lstrip("/") if f"{cwd}/".startswith(f"{worktree}/") else cwd


def forward(path: str) -> str:
    return path.replace("\\", "/").rstrip("/")
