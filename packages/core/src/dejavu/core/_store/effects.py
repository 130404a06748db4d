"""Counts of what dejavu did in each project and of what came of it, for the report. They outlast the log."""

import sqlite3
from typing import Literal, NamedTuple

MAX_ROWS = 20_000

Act = Literal["fixed", "stopped", "noted", "briefed", "fixable"]
"""`fixable` is for a call that autofix would have corrected, had it been on."""
Ending = Literal["worked", "failed", "failed_alike", "worked_unchanged", "refused"]
"""How the agent's next attempt ended."""


class Effect(NamedTuple):
    """What is counted. It is stored as it is, so its words stay."""

    act: Act
    source: str = ""
    """`gate`, `guard` or `rule`, or `hang` for a gate on a call that times out."""
    key: str = ""
    ending: Ending | Literal[""] = ""
    """Empty for the count of the act itself."""


class Told(NamedTuple):
    """Since when agents have been told of a gate, and in how many sessions."""

    first_at: float
    failures_before: int
    sessions: int


class Effects:
    """The tables `effects` and `told_gates`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def add(self, scope_id: str, effect: Effect, now: float, count: int = 1) -> None:
        self._db.execute(
            """INSERT INTO effects VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (scope, act, source, key, ending)
               DO UPDATE SET count = count + excluded.count, last_at = max(last_at, excluded.last_at)""",
            (scope_id, *effect, count, now),
        )

    def counts(self, scope_id: str) -> dict[Effect, int]:
        rows = self._db.execute("SELECT act, source, key, ending, count FROM effects WHERE scope = ?", (scope_id,))
        return {Effect(*effect): count for *effect, count in rows}

    def totals(self, scope_id: str) -> dict[Act, int]:
        query = "SELECT act, sum(count) FROM effects WHERE scope = ? AND ending = '' GROUP BY act"
        return dict(self._db.execute(query, (scope_id,)))

    def latest(self, scope_id: str, limit: int) -> list[tuple[Effect, float]]:
        """What agents were told or spared most recently, and when."""
        query = """SELECT act, source, key, last_at FROM effects WHERE scope = ? AND ending = '' AND act != 'fixable'
                   ORDER BY last_at DESC LIMIT ?"""
        return [(Effect(*effect), at) for *effect, at in self._db.execute(query, (scope_id, limit))]

    def add_told_session(self, scope_id: str, key: str, now: float, *, first_seen: float, failures: int) -> None:
        """A row from before `first_seen` is about an earlier gate with this key, which has been forgotten."""
        self._db.execute(
            "DELETE FROM told_gates WHERE key = ? AND scope = ? AND first_at < ?", (key, scope_id, first_seen)
        )
        self._db.execute(
            """INSERT INTO told_gates VALUES (:key, :scope, :now, :now, :failures, 1)
               ON CONFLICT (key, scope) DO UPDATE SET sessions = sessions + 1, last_at = :now""",
            {"key": key, "scope": scope_id, "now": now, "failures": failures},
        )

    def told(self, scope_id: str | None, key: str, first_seen: float) -> Told | None:
        """In one project or in any."""
        # Beside min(), SQLite takes a bare column from the row that has the minimum.
        query = """SELECT min(first_at), failures_before, sum(sessions) FROM told_gates
                   WHERE key = ? AND scope = coalesce(?, scope) AND first_at >= ?"""
        row = self._db.execute(query, (key, scope_id, first_seen)).fetchone()
        return None if row[0] is None else Told(*row)

    def prune(self) -> None:
        """Keep to the cap. The oldest counts lose their key, and stay in their project's totals."""
        query = "SELECT * FROM effects WHERE key != '' ORDER BY last_at DESC LIMIT -1 OFFSET ?"
        for scope_id, act, source, key, ending, count, last_at in self._db.execute(query, (MAX_ROWS,)).fetchall():
            self._db.execute(
                "DELETE FROM effects WHERE (scope, act, source, key, ending) = (?, ?, ?, ?, ?)",
                (scope_id, act, source, key, ending),
            )
            self.add(scope_id, Effect(act, source, "", ending), last_at, count)
        self._db.execute("DELETE FROM effects WHERE scope NOT IN (SELECT id FROM scopes)")
        self._db.execute(
            "DELETE FROM told_gates WHERE last_at <= (SELECT last_at FROM told_gates ORDER BY 1 DESC LIMIT 1 OFFSET ?)",
            (MAX_ROWS,),
        )
