"""Asks git which files a checkout has, and remembers the answer for as long as its index stays the same."""

import functools
import os
import re

from dejavu.core._project.git import listed_by_git
from dejavu.core._project.repository import git_folder_of

_MOST_FOUND = 200
# In a checkout of more, looking for the files that git does not track yet takes too long.
_SMALL_BYTES = 256 * 1024


def files_named(root: str, name: str) -> list[str]:
    """A name that ends in `.` finds each file that has it before its extension."""
    listing = _tracked(root, _index_stamp(root))
    if len(listing) <= _SMALL_BYTES:
        listing += listed_by_git(root, "-z", "--others", "--exclude-standard")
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
def _tracked(root: str, _stamp: object) -> bytes:
    return b"\0" + listed_by_git(root, "-z")
