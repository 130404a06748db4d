"""Which lessons the person has been through in `dejavu review`."""

import sqlite3

MAX_REVIEWS = 20_000


class Reviews:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def seen(self, *scopes: str) -> set[str]:
        query = "SELECT lesson FROM reviews WHERE scope = ?"
        return {lesson for scope in scopes for (lesson,) in self._db.execute(query, (scope,))}

    def add(self, scope: str, lesson: str, now: float) -> None:
        """`lesson` is a fingerprint of its key and its words, so that one which changes is new again."""
        self._db.execute("REPLACE INTO reviews VALUES (?, ?, ?)", (scope, lesson, now))
        oldest = "SELECT rowid FROM reviews ORDER BY at DESC LIMIT -1 OFFSET ?"
        self._db.execute(f"DELETE FROM reviews WHERE rowid IN ({oldest})", (MAX_REVIEWS,))
