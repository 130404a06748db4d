"""The project's own commands that have worked and are no recipe, such as a migration."""

import sqlite3

import msgspec

from dejavu.core._model.gates import fingerprint
from dejavu.core._store.encoding import ENCODER

COMMANDS_PER_SCOPE = 100
MAX_COMMANDS = 10_000
KEY_PREFIX = "w"
"""No other key has this letter."""


class WorkedCommand(msgspec.Struct, frozen=True, omit_defaults=True):
    """These names are the format of `state.db`, so they never change, and a new field needs a default."""

    command: str
    """As it is typed in its folder."""
    folder: str = "."
    shell: str = ""
    sessions: int = 0
    last_session: str = ""
    worked_at: float = 0
    premises: tuple[tuple[str, str, str, str], ...] = ()

    @property
    def key(self) -> str:
        return KEY_PREFIX + fingerprint(self.shell, self.folder, self.command)[1:]


class WorkedCommands:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def get(self, scope: str, key: str) -> WorkedCommand | None:
        return next(iter(self._select(scope, "key = ?", key)), None)

    def all(self, scope: str) -> list[WorkedCommand]:
        return self._select(scope, "1 ORDER BY worked_at DESC")

    def put(self, scope: str, worked: WorkedCommand) -> None:
        """A full project gives up the one that worked longest ago."""
        row = (scope, worked.key, worked.worked_at, ENCODER.encode(worked).decode())
        self._db.execute("REPLACE INTO worked_commands VALUES (?, ?, ?, ?)", row)
        self._keep_latest("scope = ?", scope, COMMANDS_PER_SCOPE)

    def delete(self, scope: str, key: str) -> None:
        self._db.execute("DELETE FROM worked_commands WHERE scope = ? AND key = ?", (scope, key))

    def prune(self) -> None:
        self._db.execute("DELETE FROM worked_commands WHERE scope NOT IN (SELECT id FROM scopes)")
        self._keep_latest("scope != ?", "", MAX_COMMANDS)

    def _keep_latest(self, clause: str, value: str, count: int) -> None:
        oldest = f"SELECT rowid FROM worked_commands WHERE {clause} ORDER BY worked_at DESC LIMIT -1 OFFSET ?"
        self._db.execute(f"DELETE FROM worked_commands WHERE rowid IN ({oldest})", (value, count))

    def _select(self, scope: str, clause: str, *values: str) -> list[WorkedCommand]:
        query = f"SELECT key, CAST(data AS BLOB) FROM worked_commands WHERE scope = ? AND {clause}"
        found = []
        for key, data in self._db.execute(query, (scope, *values)).fetchall():
            try:
                found.append(msgspec.json.decode(data, type=WorkedCommand))
            except ValueError:
                # It is learned again the next time that it works.
                self.delete(scope, key)
        return found
