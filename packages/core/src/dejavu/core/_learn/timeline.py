"""The calls of many transcripts as one stream, oldest first."""

import contextlib
import heapq
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from dejavu.core._errors import DejavuError
from dejavu.core.hosts import After, Skipped, Transcript
from dejavu.core.hosts._host import host_names, load_host


@dataclass(frozen=True, slots=True)
class Source:
    """One transcript of one host."""

    host: str
    transcript: Transcript
    size: int
    stamp: str
    """The file's size and time, taken before reading, so that it differs once anything is added."""


@dataclass(frozen=True, slots=True)
class Finished:
    """The last entry of each source."""

    whole: bool
    """False if it could not be read to its end."""


Entry = After | Skipped | Finished


def find_sources(hosts: Sequence[str], env: Mapping[str, str]) -> list[Source]:
    """The transcripts of these hosts, or of all that are installed."""
    sources = []
    for host in map(load_host, dict.fromkeys(hosts or host_names())):
        if host.history:
            sources += [_source(host.name, transcript) for transcript in host.history(env)]
        elif hosts:
            raise DejavuError(f"{host.title} keeps no history that dejavu can read. It learns there through its hooks.")
    return sorted(sources, key=lambda source: source.transcript.path)


def in_time_order(sources: Iterable[Source]) -> Iterator[tuple[Source, Entry]]:
    """Merge the sources' entries by time. A transcript is in memory only between its first call and its last."""
    # Each item: the time of its next call, a tie-breaker, the source, that call if it was read, and the rest.
    heap: list[tuple[float, int, Source, list[After], Iterator[Entry]]] = [
        (_first_time(source), number, source, [], _entries(source)) for number, source in enumerate(sources)
    ]
    heapq.heapify(heap)
    while heap:
        _, number, source, due, entries = heapq.heappop(heap)
        yield from ((source, call) for call in due)
        for entry in entries:
            if isinstance(entry, After):
                heapq.heappush(heap, (entry.at or 0, number, source, [entry], entries))
                break
            yield source, entry


def _source(host: str, transcript: Transcript) -> Source:
    found = []
    # What was last added to a database is in its write-ahead log.
    for path in (transcript.path, transcript.path.with_name(f"{transcript.path.name}-wal")):
        with contextlib.suppress(OSError):
            found.append(path.stat())
    stamp = " ".join(f"{stat.st_size}:{stat.st_mtime_ns}" for stat in found)
    return Source(host, transcript, sum(stat.st_size for stat in found), stamp)


def _first_time(source: Source) -> float:
    return next((entry.at or 0 for entry in _entries(source) if isinstance(entry, After)), 0)


def _entries(source: Source) -> Iterator[Entry]:
    try:
        yield from source.transcript.read(source.transcript.path)
    except (OSError, sqlite3.Error) as error:
        yield Skipped("unreadable", getattr(error, "strerror", None) or str(error))
        yield Finished(whole=False)
    else:
        yield Finished(whole=True)
