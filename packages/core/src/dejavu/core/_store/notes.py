"""The notes of every project, and how each session's steps ended, which is what proves a note."""

import contextlib
import sqlite3
from collections.abc import Callable, Iterable

import msgspec

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import fingerprint
from dejavu.core._model.notes import Note, Run
from dejavu.core._store.encoding import ENCODER

NOTES_PER_SCOPE = 40
MAX_NOTES = 4_000
RUNS_PER_SESSION = 256
MAX_RUNS = 20_000


class StoredNotes:
    def __init__(self, connection: sqlite3.Connection, on_damage: Callable[[str, bytes], None]) -> None:
        self._db = connection
        self._on_damage = on_damage

    def all(self, scope: str) -> list[Note]:
        """Those that a person decided on first, then the latest used."""
        return self._select(scope, "")

    def about(self, scope: str, work: str) -> list[Note]:
        return self._select(scope, fingerprint(work))

    def put(self, scope: str, note: Note) -> None:
        """A full project gives up the agents' notes that were used longest ago."""
        works = " ".join(fingerprint(subject.form.work) for subject in note.subjects)
        decided = note.disabled or note.picked or note.author == "user"
        row = (scope, note.key, decided, note.touched_at, works, ENCODER.encode(note).decode())
        self._db.execute("REPLACE INTO notes VALUES (?, ?, ?, ?, ?, ?)", row)
        self._keep_latest("scope = ?", scope, NOTES_PER_SCOPE)

    def delete(self, scope: str, key: str) -> None:
        self._db.execute("DELETE FROM notes WHERE scope = ? AND key = ?", (scope, key))

    def add_runs(self, session: str, runs: Iterable[Run], now: float) -> None:
        """An ending that nobody saw leaves the last one that was seen standing."""
        for run in runs:
            verb = "INSERT OR IGNORE" if run.ending == "unknown" else "REPLACE"
            identity = fingerprint(repr(run[:2]))
            self._db.execute(f"{verb} INTO runs VALUES (?, ?, ?, ?)", (session, identity, now, ENCODER.encode(run)))
            if identity.startswith("0"):
                # One step in sixteen pays for the limit.
                self._keep_latest_runs("session = ?", session, RUNS_PER_SESSION)

    def runs(self, session: str) -> list[Run]:
        """The latest first."""
        query = "SELECT data FROM runs WHERE session = ? ORDER BY at DESC LIMIT ?"
        found = []
        for (data,) in self._db.execute(query, (session, RUNS_PER_SESSION)):
            with contextlib.suppress(ValueError):
                found.append(msgspec.json.decode(data, type=Run))
        return found

    def prune(self, now: float, cutoff: Callable[[str], float]) -> None:
        """Drop the notes that were last used before `cutoff(scope)`, unless a person decided on them."""
        for (scope,) in self._db.execute("SELECT DISTINCT scope FROM notes").fetchall():
            statement = "DELETE FROM notes WHERE scope = ? AND NOT decided AND touched_at < ?"
            self._db.execute(statement, (scope, cutoff(scope)))
        self._keep_latest("scope != ?", "", MAX_NOTES)
        self._db.execute("DELETE FROM runs WHERE at < ?", (now - DAY,))
        self._keep_latest_runs("session != ?", "", MAX_RUNS)

    def _keep_latest(self, clause: str, value: str, count: int) -> None:
        order = "ORDER BY touched_at DESC, rowid DESC LIMIT -1 OFFSET ?"
        oldest = f"SELECT rowid FROM notes WHERE {clause} AND NOT decided {order}"
        self._db.execute(f"DELETE FROM notes WHERE rowid IN ({oldest})", (value, count))

    def _keep_latest_runs(self, clause: str, value: str, count: int) -> None:
        oldest = f"SELECT session, step FROM runs WHERE {clause} ORDER BY at DESC LIMIT -1 OFFSET ?"
        self._db.execute(f"DELETE FROM runs WHERE (session, step) IN ({oldest})", (value, count))

    def _select(self, scope: str, work: str) -> list[Note]:
        query = """SELECT key, CAST(data AS BLOB) FROM notes WHERE scope = ? AND instr(works, ?)
                   ORDER BY decided DESC, touched_at DESC"""
        found = []
        for key, data in self._db.execute(query, (scope, work)).fetchall():
            try:
                found.append(msgspec.json.decode(data, type=Note))
            except ValueError:
                self._on_damage(key, data)
                self.delete(scope, key)
        return found
