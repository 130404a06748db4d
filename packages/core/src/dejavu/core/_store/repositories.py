"""Which repository each project's rows belong to. A scope's id comes from its path, and repositories move."""

import os
import sqlite3
from typing import NamedTuple

from dejavu.core._project.scopes import Scope

# An index of files by their paths, which is made anew where the files now are.
_BY_PATH = "gate_files"


class Repository(NamedTuple):
    scope: str
    id: str
    """Empty for a plain folder, and for a repository that could not be given one."""
    origin: str


class Repositories:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def of(self, scope_id: str) -> Repository | None:
        row = self._db.execute("SELECT scope, id, origin FROM repositories WHERE scope = ?", (scope_id,)).fetchone()
        return Repository(*row) if row else None

    def with_id(self, repository_id: str) -> list[Repository]:
        query = "SELECT scope, id, origin FROM repositories WHERE id = ? AND id != ''"
        return [Repository(*row) for row in self._db.execute(query, (repository_id,))]

    def put(self, repository: Repository) -> None:
        self._db.execute("REPLACE INTO repositories VALUES (?, ?, ?)", repository)

    def copy_rows(self, source: str, target: Scope) -> None:
        """Give `target` all that is stored for the scope `source`."""
        for table, columns in self._tables().items():
            values = ", ".join(":target" if column == "scope" else f'"{column}"' for column in columns)
            statement = f"REPLACE INTO {table} SELECT {values} FROM {table} WHERE scope = :source"
            self._db.execute(statement, {"source": source, "target": target.id})
        self._db.execute(
            "REPLACE INTO scopes (id, root, file, changed_at, installed_at, stamp, stale)"
            " SELECT ?, ?, ?, changed_at, installed_at, stamp, stale FROM scopes WHERE id = ?",
            (target.id, os.fsencode(target.root), target.file and os.fsencode(target.file), source),
        )

    def delete_rows(self, scope_id: str) -> None:
        for table in self._tables():
            self._db.execute(f"DELETE FROM {table} WHERE scope = ?", (scope_id,))
        self._db.execute("DELETE FROM scopes WHERE id = ?", (scope_id,))

    def _tables(self) -> dict[str, list[str]]:
        """Asked of the database, so that no table which is added later can be forgotten here."""
        query = (
            "SELECT tables.name, columns.name FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns"
            " WHERE tables.type = 'table' AND tables.name != ? ORDER BY columns.cid"
        )
        tables: dict[str, list[str]] = {}
        for table, column in self._db.execute(query, (_BY_PATH,)):
            tables.setdefault(table, []).append(column)
        return {table: columns for table, columns in tables.items() if "scope" in columns}
