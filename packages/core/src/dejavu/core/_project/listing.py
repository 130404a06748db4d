"""Finds a checkout's files by name, in git's list of them."""

import contextlib
import functools
import mmap
import os
import re
from collections.abc import Iterator
from itertools import islice

from dejavu.core._project.git import listed_by_git
from dejavu.core._project.repository import git_folder_of

# A folder matches once for each file in it.
_MOST_MATCHES = 5_000
# With a larger index, git takes too long to list it, and longer to look for the files that it does not track yet.
_SMALL_BYTES = 512 * 1024
# Version 4 leaves out what a path shares with the one before.
_WITH_WHOLE_PATHS = (b"DIRC\0\0\0\2", b"DIRC\0\0\0\3")


def files_named(root: str, name: str) -> list[str]:
    """A name that ends in `.` finds each file that has it before its extension."""
    wanted = re.compile(re.escape(os.fsencode(name)) + (rb"\w+(?=\0)" if name.endswith(".") else rb"(?=[/\0])"))
    return list(map(os.fsdecode, dict.fromkeys(_found(root, wanted))))


def _found(root: str, wanted: re.Pattern[bytes]) -> list[bytes]:
    stamp, is_small = None, True
    with contextlib.suppress(OSError), open(os.path.join(git_folder_of(root), "index"), "rb") as index:
        found = os.fstat(index.fileno())
        stamp, is_small = (found.st_ino, found.st_mtime_ns), found.st_size <= _SMALL_BYTES
        if not is_small and index.read(8) in _WITH_WHOLE_PATHS:
            entries = mmap.mmap(index.fileno(), 0, access=mmap.ACCESS_READ)
            return list(islice(_in_index(entries, wanted), _MOST_MATCHES))
    untracked = listed_by_git(root, "-z", "--others", "--exclude-standard") if is_small else b""
    return list(islice(_in_listing(_tracked(root, stamp) + untracked, wanted), _MOST_MATCHES))


def _in_listing(listing: bytes, wanted: re.Pattern[bytes]) -> Iterator[bytes]:
    for match in wanted.finditer(listing):
        if listing[match.start() - 1] in b"/\0":
            yield listing[listing.rfind(b"\0", 0, match.start()) + 1 : match.end()]


def _in_index(entries: mmap.mmap, wanted: re.Pattern[bytes]) -> Iterator[bytes]:
    """A path of under 256 bytes follows a zero and its own length, and ends in a zero."""
    for match in wanted.finditer(entries):
        start, end = entries.rfind(b"\0", 0, match.start()) + 2, entries.find(b"\0", match.end())
        if entries[start - 1] == end - start and (start == match.start() or entries[match.start() - 1] == ord("/")):
            yield entries[start : match.end()]


@functools.lru_cache(maxsize=2)
def _tracked(root: str, _stamp: object) -> bytes:
    return b"\0" + listed_by_git(root, "-z")
