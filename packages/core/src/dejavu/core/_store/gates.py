"""The patterns of every scope, with their evidence."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dejavu.core._lifecycle.retention import Tier, tier_of
from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._store.records import decode_gate, encode_gate
from dejavu.core._store.schema import HAS_ADVICE
from dejavu.core._store.scopes import GLOBAL
from dejavu.core._store.scrubbing import scrubbed

_NEAR_CANDIDATES = 100
_FIX_CANDIDATES = 60
_MOST_DECODED = 128


class ScopedGate(NamedTuple):
    """A gate, and the id of the scope that it is stored in."""

    scope: str
    gate: Gate


class Gates:
    def __init__(self, connection: sqlite3.Connection, on_damage: Callable[[str, bytes], None]) -> None:
        self._db = connection
        self._on_damage = on_damage
        self._decoded: dict[bytes, Gate] = {}
        """The latest records, since a call and its outcome read the same gates many times."""

    def get(self, scope: str, key: str) -> Gate | None:
        return next((scoped.gate for scoped in self._select("key = ? AND scope = ?", key, scope)), None)

    def find(self, project: str, keys: Iterable[str]) -> list[tuple[str, ScopedGate]]:
        """The project's and the global gates that answer to each key: by their own, or a failed near-duplicate's."""
        if not (wanted_keys := list(keys)):
            return []
        rows = self._db.execute(
            """SELECT wanted.value, gates.scope, gates.key FROM json_each(:keys) AS wanted
               CROSS JOIN gates ON gates.key = wanted.value WHERE +gates.scope IN (:project, :global)
               UNION ALL SELECT wanted.value, scope, gate FROM json_each(:keys) AS wanted
               CROSS JOIN variants ON variants.key = wanted.value WHERE +scope IN (:project, :global)""",
            {"keys": json.dumps(wanted_keys), "project": project, "global": GLOBAL},
        ).fetchall()
        return [(wanted, ScopedGate(scope, gate)) for wanted, scope, key in rows if (gate := self.get(scope, key))]

    def with_fix_for(self, project: str, words: Iterable[str], *, active_only: bool) -> list[ScopedGate]:
        """The gates whose fix bears on a call with one of these words: the project's own, and any about the machine."""
        # Sorted here, since SQLite would set up two temporary tables for what is mostly no row at all.
        rows = self._db.execute(
            """SELECT scope, gate, active FROM json_each(?) AS wanted CROSS JOIN fix_words ON word = wanted.value
               WHERE (+scope = ? OR machine) AND active >= ?""",
            (json.dumps(list(words)), project, active_only),
        )
        active_first = sorted(dict.fromkeys(rows), key=lambda row: not row[2])[:_FIX_CANDIDATES]
        return [ScopedGate(scope, gate) for scope, key, _ in active_first if (gate := self.get(scope, key))]

    def with_active_fix(self, project: str, limit: int) -> list[ScopedGate]:
        """The project's own and those about the machine, the most failed first."""
        active = "SELECT gate, scope FROM fix_words WHERE active AND (scope = ? OR machine)"
        return self._select(f"(key, scope) IN ({active}) ORDER BY failures DESC LIMIT ?", project, limit)

    def everywhere(self, key: str) -> list[ScopedGate]:
        return self._select("key = ?", key)

    def starting_with(self, prefix: str) -> list[ScopedGate]:
        return self._select("substr(key, 1, ?) = ?", len(prefix), prefix.encode(errors="replace").decode())

    def has_key_starting(self, prefix: str) -> bool:
        query = "SELECT 1 FROM gates WHERE key > ? AND key < ?"
        return bool(self._db.execute(query, (prefix, f"{prefix}~")).fetchone())

    def all(self, scope: str) -> list[Gate]:
        return [scoped.gate for scoped in self._select("scope = ?", scope)]

    def listed(self, scope: str, limit: int = -1) -> list[Gate]:
        """Those that belong in `gates.json`, the most failed first."""
        clause = "scope = ? AND tier >= ? AND listed ORDER BY failures DESC LIMIT ?"
        return [scoped.gate for scoped in self._select(clause, scope, Tier.RETIRED, limit)]

    def with_advice(self, scope: str, limit: int) -> list[ScopedGate]:
        """Listed gates with a person's correction, then those with any other but a fix, the most failed first."""
        has_fix = "EXISTS (SELECT 1 FROM fix_words WHERE gate = gates.key AND fix_words.scope = gates.scope)"
        clause = (
            f"scope = ? AND tier BETWEEN ? AND ? AND {HAS_ADVICE} AND (tier = ? OR NOT {has_fix})"
            " ORDER BY tier DESC, failures DESC LIMIT ?"
        )
        return self._select(clause, scope, Tier.RETIRED, Tier.WRITTEN, Tier.WRITTEN, limit)

    def with_error(self, scope: str, error_id: str) -> list[tuple[str, str]]:
        """Key and text of the latest shell command patterns that failed that way."""
        query = "SELECT key, text FROM gates WHERE error_id = ? AND scope = ? ORDER BY touched_at DESC LIMIT ?"
        return self._db.execute(query, (error_id, scope, _NEAR_CANDIDATES)).fetchall()

    def scopes_touched_before(self, tier: Tier, moment: float) -> list[str]:
        """The scopes that have a gate of this tier which was last touched before that moment."""
        query = "SELECT DISTINCT scope FROM gates WHERE tier = ? AND touched_at < ?"
        return [scope for (scope,) in self._db.execute(query, (tier, moment))]

    def touched_before(self, scope: str, tier: Tier, moment: float, limit: int) -> list[ScopedGate]:
        return self._select("scope = ? AND tier = ? AND touched_at < ? LIMIT ?", scope, tier, moment, limit)

    def touched_after(self, moment: float, limit: int) -> list[ScopedGate]:
        # By way of the index, so that no record is read unless it is wanted.
        clause = "rowid IN (SELECT rowid FROM gates WHERE tier < ? AND touched_at > ? LIMIT ?)"
        return self._select(clause, Tier.KEPT, moment, limit)

    def beyond(self, scope: str, cap: int, sparing: Sequence[str]) -> list[ScopedGate]:
        """The weakest, as many as the scope has over its cap."""
        (count,) = self._db.execute("SELECT count(*) FROM gates WHERE scope = ?", (scope,)).fetchone()
        unspared = "key NOT IN (SELECT value FROM json_each(?))"
        clause = f"scope = ? AND tier < ? AND {unspared} ORDER BY tier, failures, touched_at LIMIT ?"
        return self._select(clause, scope, Tier.WRITTEN, json.dumps(sparing), count - cap) if count > cap else []

    def put(self, scope: str, gate: Gate) -> Gate:
        gate = scrubbed(gate)
        self._db.execute(
            """INSERT INTO gates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
               ON CONFLICT (key, scope) DO UPDATE SET data = excluded.data,
               tier = excluded.tier, touched_at = excluded.touched_at, failures = excluded.failures,
               listed = excluded.listed, error_id = excluded.error_id, text = excluded.text""",
            (gate.key, scope, encode_gate(gate), *_index_of(gate)),
        )
        self._index_variants(scope, gate.key, _variants_of(gate))
        self._index_fix(scope, gate.key, gate)
        return gate

    def update(self, scope: str, gate: Gate) -> Gate:
        """`put`, but quick for a gate that has only fired: its texts are scrubbed, and its indexes hold."""
        stored = self.get(scope, gate.key)
        if stored is None or _without_firings(stored) != _without_firings(gate):
            return self.put(scope, gate)
        data = encode_gate(gate)
        self._db.execute("UPDATE gates SET data = ? WHERE key = ? AND scope = ?", (data, gate.key, scope))
        return self._remember(data.encode(), gate)

    def delete(self, scope: str, key: str) -> None:
        self._db.execute("DELETE FROM gates WHERE key = ? AND scope = ?", (key, scope))
        self._index_variants(scope, key, set())
        self._index_fix(scope, key, None)

    def is_indexed(self, scope: str, gate: Gate) -> bool:
        """Whether the columns and rows that find a gate agree with it."""
        query = "SELECT tier, touched_at, failures, listed, error_id, text FROM gates WHERE key = ? AND scope = ?"
        columns = self._db.execute(query, (gate.key, scope)).fetchone()
        variants = self._db.execute("SELECT key FROM variants WHERE gate = ? AND scope = ?", (gate.key, scope))
        return bool(columns == _index_of(gate)) and {key for (key,) in variants} == _variants_of(gate)

    def drop_orphan_variants(self) -> int:
        orphans = "NOT EXISTS (SELECT 1 FROM gates WHERE gates.key = variants.gate AND gates.scope = variants.scope)"
        return self._db.execute(f"DELETE FROM variants WHERE {orphans}").rowcount

    def _index_variants(self, scope: str, key: str, variants: set[str]) -> None:
        self._db.execute("DELETE FROM variants WHERE gate = ? AND scope = ?", (key, scope))
        self._db.executemany("REPLACE INTO variants VALUES (?, ?, ?)", [(variant, scope, key) for variant in variants])

    def _index_fix(self, scope: str, key: str, gate: Gate | None) -> None:
        self._db.execute("DELETE FROM fix_words WHERE gate = ? AND scope = ?", (key, scope))
        if gate and (learned := gate.fix):
            for word in {learned.failing_word, learned.working_word}:
                row = (word, scope, key, gate.phase == "active", learned.about_machine)
                self._db.execute("INSERT INTO fix_words VALUES (?, ?, ?, ?, ?)", row)

    def _remember(self, data: bytes, gate: Gate) -> Gate:
        if len(self._decoded) >= _MOST_DECODED:
            self._decoded.clear()
        self._decoded[data] = gate
        return gate

    def _select(self, clause: str, *values: str | float) -> list[ScopedGate]:
        found = []
        rows = self._db.execute(f"SELECT scope, key, CAST(data AS BLOB) FROM gates WHERE {clause}", values).fetchall()
        for scope, key, data in rows:
            try:
                found.append(ScopedGate(scope, self._decoded.get(data) or self._remember(data, decode_gate(data))))
            except ValueError:
                self._on_damage(key, data)
                self.delete(scope, key)
                # Have `gates.json` read afresh, so that the gate comes back from there.
                self._db.execute("DELETE FROM listings WHERE scope = ?", (scope,))
                self._db.execute("UPDATE scopes SET stamp = '' WHERE id = ?", (scope,))
        return found


def _index_of(gate: Gate) -> tuple[int, float, int, bool, str | None, str]:
    pattern, evidence = gate.pattern, gate.evidence
    can_be_near = pattern.kind == COMMAND and pattern.tool == "bash" and evidence.fault.error
    error_id = evidence.fault.error_id if can_be_near else None
    return tier_of(gate), gate.touched_at, evidence.failures, gate.listed, error_id, pattern.text


def _without_firings(gate: Gate) -> tuple[object, ...]:
    """All that is scrubbed or indexed."""
    return gate.pattern, gate.correction, gate.evidence, gate.fix, gate.phase, _index_of(gate)


def _variants_of(gate: Gate) -> set[str]:
    if gate.pattern.kind != COMMAND:
        return set()
    return {attempt.key for attempt in gate.evidence.attempts} - {gate.key}
