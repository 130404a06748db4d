"""What a person has accepted of each repository's content, as digests."""

import sqlite3
from collections.abc import Iterable


class TrustedContent:
    """Old digests stay, so that going back to an earlier branch needs no new trust."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def has(self, scope_id: str, digest: bytes) -> bool:
        query = "SELECT 1 FROM trusted_content WHERE scope = ? AND digest = ?"
        return bool(self._db.execute(query, (scope_id, digest)).fetchone())

    def add(self, scope_id: str, digests: Iterable[bytes]) -> None:
        rows = [(scope_id, digest) for digest in digests]
        self._db.executemany("INSERT OR IGNORE INTO trusted_content VALUES (?, ?)", rows)
