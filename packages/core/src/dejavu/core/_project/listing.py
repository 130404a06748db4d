"""Asks git which files a checkout has, and remembers the answer for as long as its index stays the same."""

import functools
import os
import re
import subprocess

from dejavu.core._project.repository import git_folder_of

_SECONDS = 1
_MOST_FOUND = 200
# In a checkout of more, looking for the files that git does not track yet takes too long.
_SMALL = 5_000


def git(root: str, *arguments: str, search_path: str | None) -> bytes | None:
    """What git prints, or None if it fails. Nothing in the repository's configuration makes it start a program."""
    env = {"PATH": search_path or os.defpath, "GIT_OPTIONAL_LOCKS": "0", "SYSTEMROOT": os.environ.get("SYSTEMROOT", "")}
    command = ("git", "-C", root, "-c", "core.fsmonitor=false", *arguments)
    try:
        done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, timeout=_SECONDS)
    except (OSError, subprocess.SubprocessError):
        return None
    return None if done.returncode else done.stdout


def files_named(root: str, name: str, search_path: str | None) -> list[str]:
    """A name that ends in `.` finds each file that has it before its extension."""
    listing = _tracked(root, _index_stamp(root), search_path)
    if listing.count(b"\0") <= _SMALL:
        listing += git(root, "ls-files", "-z", "--others", "--exclude-standard", search_path=search_path) or b""
    wanted = re.escape(os.fsencode(name)) + (rb"\w+(?=\0)" if name.endswith(".") else rb"(?=[/\0])")
    found: dict[str, None] = {}
    for match in re.finditer(wanted, listing):
        if listing[match.start() - 1] in b"/\0":
            found[os.fsdecode(listing[listing.rfind(b"\0", 0, match.start()) + 1 : match.end()])] = None
        if len(found) == _MOST_FOUND:
            break
    return list(found)


def _index_stamp(root: str) -> tuple[int, int] | None:
    try:
        found = os.stat(os.path.join(git_folder_of(root), "index"))
    except OSError:
        return None
    return found.st_ino, found.st_mtime_ns


@functools.lru_cache(maxsize=2)
def _tracked(root: str, _stamp: object, search_path: str | None) -> bytes:
    return b"\0" + (git(root, "ls-files", "-z", search_path=search_path) or b"")
