"""Small facts that expire: which calls were counted, which notes were given, and what adapters keep.

A text is stored encrypted under its name, of which only a fingerprint is stored. A name that holds
a session's id can therefore be opened by that session's hooks, and not from dejavu's files alone.
A mark or a number can hold no secret, so the usual call need not load the cipher.
"""

import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager

from dejavu.core._model.gates import fingerprint
from dejavu.core._scrub import scrub_for_key
from dejavu.core._store.cipher import decrypt, encrypt

MAX_NOTES = 100_000


class StoredNotebook:
    def __init__(
        self, transaction: Callable[[], AbstractContextManager[sqlite3.Connection]], clock: Callable[[], float]
    ) -> None:
        self._transaction = transaction
        self._clock = clock

    def get(self, name: str) -> str | None:
        stored = self._read(name)
        return decrypt(name, stored) if isinstance(stored, bytes) else stored

    def put(self, name: str, value: str, seconds: float) -> None:
        self._write(name, value and encrypt(name, scrub_for_key(value)), seconds)

    def number(self, name: str) -> float:
        """0 if there is none."""
        stored = self._read(name)
        return float(stored or 0) if isinstance(stored, str) else 0

    def put_number(self, name: str, value: float, seconds: float) -> None:
        self._write(name, repr(value), seconds)

    def has(self, name: str) -> bool:
        return self._read(name) is not None

    def mark(self, name: str, seconds: float) -> None:
        self._write(name, "", seconds)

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

    def rewrite_plain_values(self, change: Callable[[str], str]) -> None:
        """For an upgrade: their names are not known, so they cannot be encrypted."""
        with self._transaction() as db:
            query = "SELECT name, value FROM notebook WHERE typeof(value) = 'text' AND value != ''"
            rows = [(change(value), name) for name, value in db.execute(query)]
            db.executemany("UPDATE notebook SET value = ? WHERE name = ?", rows)

    def prune(self) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM notebook WHERE expires_at <= ?", (self._clock(),))
            over_cap = "SELECT name FROM notebook ORDER BY expires_at DESC LIMIT -1 OFFSET ?"
            db.execute(f"DELETE FROM notebook WHERE name IN ({over_cap})", (MAX_NOTES,))

    def _read(self, name: str) -> str | bytes | None:
        with self._transaction() as db:
            query = "SELECT value FROM notebook WHERE name = ? AND expires_at > ?"
            row = db.execute(query, (fingerprint(name), self._clock())).fetchone()
        return row[0] if row else None

    def _write(self, name: str, value: str | bytes, seconds: float) -> None:
        with self._transaction() as db:
            db.execute("REPLACE INTO notebook VALUES (?, ?, ?)", (fingerprint(name), value, self._clock() + seconds))
