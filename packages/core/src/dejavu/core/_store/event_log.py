"""`log.jsonl`: what happened, one JSON object a line."""

import contextlib
import json
import os
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from dejavu.core._files import open_privately, write_atomically
from dejavu.core._paths import Paths, path_in
from dejavu.core._scrub import scrub
from dejavu.core._store.damage import aside_path

Field = str | int | float | None

ROTATE_BYTES = 2 * 1024 * 1024
_FIELD_LENGTH = 500


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def log_line(event: str, now: float, **fields: Field) -> bytes:
    clean = {
        name: scrub(value)[:_FIELD_LENGTH] if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None
    }
    return json.dumps({"ts": iso_time(now), "type": event, **clean}).encode() + b"\n"


def parse_line(line: bytes) -> dict[str, Any] | None:
    try:
        entry = json.loads(line)
    except ValueError:
        return None
    is_event = isinstance(entry, dict) and isinstance(entry.get("type"), str) and isinstance(entry.get("ts"), str)
    return entry if is_event else None


class EventLog:
    def __init__(self, paths: Paths) -> None:
        self._folder = paths.state
        self._current = paths.log
        self._previous = path_in(paths.state, "log.1.jsonl")

    @property
    def files(self) -> list[Path]:
        return [path for path in (self._previous, self._current) if path.is_file()]

    def append(self, event: str, now: float, **fields: Field) -> None:
        self.write(log_line(event, now, **fields))

    def write(self, lines: bytes, *, unless_present: bool = False) -> None:
        """One appending write, so that writers do not interleave. A log that cannot be written costs no verdict."""
        with contextlib.suppress(OSError):
            if unless_present and any(lines in path.read_bytes() for path in self.files):
                return
            if not os.path.isdir(self._folder):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(self._current, "a+b", buffering=0, opener=open_privately) as stream:
                if size := stream.tell():
                    stream.seek(-1, os.SEEK_END)
                    # A full disk can leave half a line, which must not swallow the next one.
                    lines = lines if stream.read(1) == b"\n" else b"\n" + lines
                stream.write(lines)
            if size > ROTATE_BYTES and self._current.stat().st_size > ROTATE_BYTES:
                self._current.replace(self._previous)

    def read(self) -> Iterator[dict[str, Any]]:
        """Oldest first, without the lines that are damaged."""
        for path in self.files:
            yield from filter(None, map(parse_line, path.read_bytes().splitlines()))

    def rewrite(self, path: Path, lines: list[bytes], dropped: list[bytes]) -> None:
        """Replace one of `files`, setting aside the lines left out. Call it inside a store transaction."""
        if dropped:
            damaged = scrub(b"\n".join(dropped).decode(errors="replace"))
            write_atomically(aside_path(path), damaged.encode() + b"\n", private=True)
        write_atomically(path, b"".join(line + b"\n" for line in lines), private=True)
