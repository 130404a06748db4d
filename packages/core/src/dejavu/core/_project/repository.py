"""Recognises a git repository by the rules that git uses, without starting git."""

import os

from dejavu.core._regex import regex

_LONGEST_LINE = 4096
_HEAD = regex(rb"ref:\s*refs/|[0-9a-fA-F]{40}")


def repository_root(folder: str) -> str | None:
    """The main checkout of the repository whose top is `folder`, or None if it is the top of none.

    For a worktree of a bare repository, that repository.
    """
    marker = git_folder = os.path.join(folder, ".git")
    if not os.path.exists(marker):
        return None
    # In a worktree and in a submodule, `.git` is a file that names the real folder.
    if not os.path.isdir(marker):
        pointer = first_line(marker)
        if not pointer.startswith(b"gitdir: "):
            return None
        git_folder = _resolve(folder, pointer.removeprefix(b"gitdir: "))
    # Only a worktree has a common folder. A submodule is a project of its own.
    common_path = first_line(os.path.join(git_folder, "commondir"))
    common = _resolve(git_folder, common_path) if common_path else git_folder
    if not _is_git_folder(git_folder, common):
        return None
    if not common_path:
        return folder
    return os.path.dirname(common) if os.path.basename(common) == ".git" else common


def git_folder_of(root: str) -> str:
    """The git folder of what `repository_root` returned: a main checkout, a submodule or a bare repository."""
    marker = os.path.join(root, ".git")
    if os.path.isdir(marker):
        return marker
    if (pointer := first_line(marker)).startswith(b"gitdir: "):
        return _resolve(root, pointer.removeprefix(b"gitdir: "))
    return root if _is_git_folder(root, root) else marker


def _is_git_folder(git_folder: str, common: str) -> bool:
    if not all(os.path.isdir(os.path.join(common, name)) for name in ("objects", "refs")):
        return False
    head = os.path.join(git_folder, "HEAD")
    if os.path.islink(head):
        return os.readlink(head).startswith("refs/")
    return bool(_HEAD.match(first_line(head)))


def first_line(file: str) -> bytes:
    # Opening a named pipe would wait for ever.
    if not os.path.isfile(file):
        return b""
    try:
        with open(file, "rb", buffering=0) as stream:
            return stream.read(_LONGEST_LINE).partition(b"\n")[0].partition(b"\0")[0].strip()
    except OSError:
        return b""


def _resolve(base: str, path: bytes) -> str:
    return os.path.realpath(os.path.join(base, os.fsdecode(path)))
