"""Small facts that expire: which calls were counted, which notes were given, and what adapters keep.

A value is stored encrypted under its name, of which only a fingerprint is stored. A name that holds
a session's id can therefore be opened by that session's hooks, and not from dejavu's files alone.
"""

import hashlib
import os
import sqlite3
from collections.abc import Callable
from contextlib import AbstractContextManager

from dejavu.core._model.gates import fingerprint
from dejavu.core._scrub import scrub_for_key

MAX_NOTES = 100_000
_NONCE_BYTES = 16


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
        if row is None:
            return None
        # Claims, and the values of format 1, are plain text.
        return _decrypt(name, row[0]) if isinstance(row[0], bytes) else str(row[0])

    def put(self, name: str, value: str, seconds: float) -> None:
        with self._transaction() as db:
            row = (fingerprint(name), _encrypt(name, scrub_for_key(value)), self._clock() + seconds)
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


def _encrypt(name: str, value: str) -> bytes:
    nonce = os.urandom(_NONCE_BYTES)
    return nonce + _with_key_stream(name, nonce, value.encode())


def _decrypt(name: str, stored: bytes) -> str:
    return _with_key_stream(name, stored[:_NONCE_BYTES], stored[_NONCE_BYTES:]).decode(errors="replace")


def _with_key_stream(name: str, nonce: bytes, data: bytes) -> bytes:
    """SHAKE as a stream cipher, since the standard library has no other."""
    stream = hashlib.shake_256(nonce + name.encode(errors="replace")).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
