"""What a history reader gives to `learn`, and the ways to read the files that hosts keep."""

import contextlib
import json
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

from dejavu.core._sqlite import sqlite_uri
from dejavu.core.hosts._events import After
from dejavu.core.hosts._payloads import Payload

_LONGEST_LINE = 16 << 20
_BYTES_PER_VISIT = 128 << 10
_BUSY_SECONDS = 0.2
_LATEST_TIME = 2**33


@dataclass(frozen=True, slots=True)
class Skipped:
    """A record that could not be used. `where` is its place in the transcript, such as `line 12`."""

    reason: str
    where: str


@dataclass(frozen=True, slots=True)
class Transcript:
    """One file or database of past calls."""

    path: Path
    read: Callable[[Path], Iterable[After | Skipped]]
    """Streams its calls, oldest first, each with its `at` and an `id` that is the same at every reading."""


def home_folder(env: Mapping[str, str]) -> Path:
    """The home folder of the user with this environment."""
    return Path(env.get("USERPROFILE" if os.name == "nt" else "HOME") or Path.home())


def read_json_lines(
    path: Path, markers: Sequence[bytes], calls_in: Callable[[Payload], Iterable[After]], start: int = 0
) -> Iterator[After | Skipped]:
    """What `calls_in` finds in each record from byte `start` on. Lines with none of the `markers` are not parsed."""
    for number, line in enumerate(_lines(path, start), 1):
        looks_whole = line.endswith(b"}\n") or line.rstrip()[-1:] in (b"", b"}")
        if not looks_whole or any(map(line.__contains__, markers)):
            yield from read_record(line.decode("utf-8-sig", "replace"), calls_in, f"line {number}")


def read_record(text: str, calls_in: Callable[[Any], Iterable[After]], where: str) -> Sequence[After | Skipped]:
    """What `calls_in` finds in one JSON record. It may raise for a record of a shape that it does not expect."""
    try:
        return [_checked(event) for event in calls_in(json.loads(text))]
    except (json.JSONDecodeError, RecursionError):
        return [Skipped("cut off or damaged", where)]
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        return [Skipped("in an unknown form", where)]


def _checked(event: After) -> After:
    """Records are not validated, for speed, so what was taken from one may be of any type."""
    call = event.call
    texts = (call.subject, call.session, call.agent, call.cwd, call.id, event.outcome.output)
    if set(map(type, texts)) != {str} or b"\0" in os.fsencode(call.cwd):
        raise TypeError
    # A relative folder would be taken to be inside whichever project `learn` is run from.
    is_placed = call.cwd.startswith("/") or os.path.isabs(call.cwd)
    if not (call.session and is_placed and 0 < (event.at or 0) < _LATEST_TIME):
        raise ValueError
    return event


def _lines(path: Path, offset: int) -> Iterator[bytes]:
    """The file is open only between lines, since any number of transcripts may be read side by side."""
    while True:
        lines, size = [], 0
        with path.open("rb", buffering=_BYTES_PER_VISIT // 2) as stream:
            stream.seek(offset)
            while size < _BYTES_PER_VISIT and (line := _next_line(stream)):
                lines.append(line)
                size += len(line)
            offset = stream.tell()
        if not lines:
            return
        yield from lines


def _next_line(stream: BinaryIO) -> bytes:
    line = rest = stream.readline(_LONGEST_LINE)
    while len(rest) == _LONGEST_LINE and not rest.endswith(b"\n"):
        rest = stream.readline(_LONGEST_LINE)
    return line


def read_tail(path: str, size: int) -> bytes:
    """The last `size` bytes of a regular file, or nothing if it cannot be read."""
    with contextlib.suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as stream:
                stream.seek(max(0, os.path.getsize(path) - size))
                return stream.read(size)
    return b""


def open_read_only(database: Path) -> contextlib.closing[sqlite3.Connection]:
    """A host's SQLite database, which the host may be writing to."""
    # Even a reader creates the write-ahead files and leaves them behind, unless it is told that nobody is writing.
    mode = "mode=ro" if os.path.exists(f"{database}-wal") else "mode=ro&immutable=1"
    connection = sqlite3.connect(sqlite_uri(database.absolute(), mode), uri=True, timeout=_BUSY_SECONDS)
    connection.text_factory = lambda data: data.decode(errors="replace")
    return contextlib.closing(connection)


def epoch_seconds(timestamp: str) -> float:
    """The time of an ISO 8601 `timestamp`."""
    return datetime.fromisoformat(timestamp).timestamp()
