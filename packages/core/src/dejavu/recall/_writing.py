"""Changing memory files, which people also edit and commit: only ever by creating or appending."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import filelock

from dejavu.core import DejavuError
from dejavu.recall._project import project_of, stays_inside
from dejavu.recall._rules import Fields

_LOCK_SECONDS = 10
_POLL_SECONDS = 0.01


def writable(root: Path, name: str) -> Path:
    """The path of a memory file. A cloned project could have linked it to any other file of the user's."""
    path = root / name
    if not stays_inside(project_of(root), str(path.absolute())):
        raise DejavuError(f"{path} leads outside the project, so it was not written; replace the link")
    if path.exists() and not path.is_file():
        raise DejavuError(f"{path} is not a regular file; move it away")
    return path


def create(path: Path, text: str = "", newline: str = "\n") -> bool:
    """Write a new file. False if there is one already."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8", errors="replace", newline=newline) as stream:
            stream.write(text)
    except FileExistsError:
        return False
    return True


class LockedLines:
    """A JSON Lines file that no other writer is using."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        stream.seek(0)
        self._content = stream.read()
        self.lines = self._content.splitlines()
        first = next(iter(self._content.splitlines(keepends=True)), b"")
        self.newline = first[len(first.rstrip(b"\r\n")) :].decode() or "\n"

    def append(self, entry: Fields) -> None:
        unfinished = self._content and not self._content.endswith((b"\n", b"\r"))
        text = (self.newline if unfinished else "") + json.dumps(entry, ensure_ascii=False) + self.newline
        self._stream.write(text.encode(errors="replace"))
        self._stream.flush()


@contextmanager
def locked(path: Path) -> Iterator[LockedLines]:
    """Lock the file itself, since a lock file beside it would be left in the user's repository."""
    with path.open("a+b") as stream:
        deadline = time.monotonic() + _LOCK_SECONDS
        while not filelock.lock_descriptor(stream.fileno(), blocking=False):
            if time.monotonic() > deadline:
                raise DejavuError(f"another process is holding {path}; try again")
            time.sleep(_POLL_SECONDS)
        try:
            file = LockedLines(stream)
            if any(b"\0" in line for line in file.lines[:1]):
                raise DejavuError(f"{path} is not UTF-8; save it as UTF-8 and try again")
            yield file
        finally:
            filelock.unlock_descriptor(stream.fileno())
