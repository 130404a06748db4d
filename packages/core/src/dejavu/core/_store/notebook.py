"""Small facts that expire: which calls were counted, which notes were given, and what adapters keep."""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager

from dejavu.core._model.gates import fingerprint
from dejavu.core._scrub import scrub

MAX_NOTES = 100_000


class StoredNotebook:
    def __init__(
        self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]], clock: Callable[[], float]
    ) -> None:
        self._transaction = transaction
        self._clock = clock

    def get(self, name: str) -> str | None:
        with self._transaction() as db:
            query = "SELECT value FROM notebook WHERE name = ? AND expires_at > ?"
            row = db.execute(query, (fingerprint(name), self._clock())).fetchone()
        return row[0] if row else None

    def put(self, name: str, value: str, seconds: float) -> None:
        with self._transaction() as db:
            row = (fingerprint(name), scrub(value), self._clock() + seconds)
            db.execute("REPLACE INTO notebook VALUES (?, ?, ?)", row)

    def claim(self, name: str, seconds: float) -> bool:
        now = self._clock()
        with self._transaction() as db:
            statement = (
                "INSERT INTO notebook VALUES (?, '', ?)"
                " ON CONFLICT (name) DO UPDATE SET expires_at = ? WHERE expires_at <= ?"
            )
            return db.execute(statement, (fingerprint(name), now + seconds, now + seconds, now)).rowcount > 0

    def drop(self, name: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM notebook WHERE name = ?", (fingerprint(name),))

    def prune(self) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM notebook WHERE expires_at <= ?", (self._clock(),))
            over_cap = "SELECT name FROM notebook ORDER BY expires_at DESC LIMIT -1 OFFSET ?"
            db.execute(f"DELETE FROM notebook WHERE name IN ({over_cap})", (MAX_NOTES,))
