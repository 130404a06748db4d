"""What a person has accepted of each repository's content, as digests."""

import contextlib
import sqlite3
from collections.abc import Iterable
from pathlib import Path

from dejavu.core._files import write_atomically
from dejavu.core._paths import Paths
from dejavu.core._regex import regex

_DIGEST = regex(rb"\b[0-9a-f]{64}\b")


class TrustedContent:
    """Old digests stay, so that going back to an earlier branch needs no new trust.

    Each repository's are also kept in a file, so that its rules hold when the database is lost or cannot be opened.
    """

    def __init__(self, connection: sqlite3.Connection, paths: Paths | None, *, on_disk: bool) -> None:
        self._db = connection
        self._paths = paths
        self._on_disk = on_disk

    def has(self, scope_id: str, digest: bytes) -> bool:
        query = "SELECT 1 FROM trusted_content WHERE scope = ? AND digest = ?"
        return bool(self._db.execute(query, (scope_id, digest)).fetchone())

    def all(self, scope_id: str) -> list[bytes]:
        query = "SELECT digest FROM trusted_content WHERE scope = ?"
        return [digest for (digest,) in self._db.execute(query, (scope_id,))]

    def add(self, scope_id: str, digests: Iterable[bytes]) -> None:
        self._insert(scope_id, digests)
        self.match_file(scope_id)

    def match_file(self, scope_id: str) -> None:
        """Give the database and the repository's file each what only the other has."""
        if not self._paths:
            return
        row = self._db.execute("SELECT id FROM repositories WHERE scope = ? AND id != ''", (scope_id,)).fetchone()
        file = self._paths.trust / (row[0] if row else scope_id)
        self._insert(scope_id, saved := _read(file))
        if self._on_disk and len(digests := self.all(scope_id)) > len(saved):
            # The database has them, and a hook must not fail for want of the copy.
            with contextlib.suppress(OSError):
                write_atomically(file, "".join(f"{each.hex()}\n" for each in digests).encode(), private=True)

    def _insert(self, scope_id: str, digests: Iterable[bytes]) -> None:
        rows = [(scope_id, digest) for digest in digests]
        self._db.executemany("INSERT OR IGNORE INTO trusted_content VALUES (?, ?)", rows)


def _read(file: Path) -> set[bytes]:
    try:
        return {bytes.fromhex(each.decode()) for each in _DIGEST.findall(file.read_bytes())}
    except OSError:
        return set()
