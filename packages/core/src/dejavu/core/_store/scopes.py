"""The projects that dejavu has seen, and the user's global scope."""

import os
import sqlite3
from pathlib import Path

from msgspec import Struct

from dejavu.core._project.scopes import Scope

GLOBAL = "global"


class ScopeState(Struct, frozen=True):
    changed_at: float
    """The latest edit or install there, by any session."""
    installed_at: float
    stamp: str
    """Of `gates.json` when it was last read or written."""
    stale: bool
    """Whether the file lags behind the database."""


class Scopes:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def enter(self, scope: Scope) -> ScopeState:
        query = "SELECT changed_at, installed_at, stamp, stale, file FROM scopes WHERE id = ?"
        file = scope.file and os.fsencode(scope.file)
        row = self._db.execute(query, (scope.id,)).fetchone()
        if row is None or row[4] != file:
            self._db.execute(
                "INSERT INTO scopes (id, root, file) VALUES (:id, :root, :file)"
                " ON CONFLICT (id) DO UPDATE SET file = :file",
                {"id": scope.id, "root": os.fsencode(scope.root), "file": file},
            )
            row = self._db.execute(query, (scope.id,)).fetchone()
        return ScopeState(*row[:4])

    def get(self, scope_id: str) -> Scope | None:
        return next(iter(self._select("WHERE id = ?", scope_id)), None)

    def all(self) -> list[Scope]:
        return self._select("ORDER BY root")

    def note_change(self, scope_id: str, now: float, *, install: bool) -> None:
        self._db.execute(
            "UPDATE scopes SET changed_at = max(changed_at, ?), installed_at = max(installed_at, ?) WHERE id = ?",
            (now, now if install else 0, scope_id),
        )

    def drop_future_changes(self, now: float, after: float) -> None:
        """Date to `now` each change that a wrong clock dated past `after`. It would excuse every call till then."""
        for column in ("changed_at", "installed_at"):
            self._db.execute(f"UPDATE scopes SET {column} = ? WHERE {column} > ?", (now, after))

    def prune(self) -> None:
        self._db.execute(
            "DELETE FROM scopes WHERE id NOT IN"
            " (SELECT scope FROM sessions UNION SELECT scope FROM gates UNION SELECT scope FROM listings"
            " UNION SELECT scope FROM notes)"
        )
        self._db.execute("DELETE FROM repositories WHERE id = '' AND scope NOT IN (SELECT id FROM scopes)")

    def _select(self, clause: str, *values: str) -> list[Scope]:
        # Paths are kept as bytes, because a folder's name need not be valid text.
        rows = self._db.execute(f"SELECT id, root, file FROM scopes {clause}", values)
        return [Scope(id_, os.fsdecode(root), file and Path(os.fsdecode(file))) for id_, root, file in rows]
