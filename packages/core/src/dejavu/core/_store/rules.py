"""The index of each `rules.toml`, which outlives a mistake in the file, and how often each rule fired."""

import json
import os
import sqlite3
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from dejavu.core._model.rules import Rule


class RuleFileState(NamedTuple):
    stamp: str
    mistake: str = ""
    """The first one, with its line."""


class RuleCounts(NamedTuple):
    fired: int = 0
    overrides: int = 0


class StoredRules:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def state_of(self, file: Path) -> RuleFileState | None:
        row = self._db.execute("SELECT stamp, mistake FROM rule_files WHERE path = ?", (os.fsencode(file),)).fetchone()
        return RuleFileState(*row) if row else None

    def files(self) -> list[Path]:
        return [Path(os.fsdecode(path)) for (path,) in self._db.execute("SELECT path FROM rule_files")]

    def put(self, file: Path, state: RuleFileState, rules: Iterable[tuple[str, Rule]]) -> None:
        """Replace all that is known of a file. Each rule comes with the name that it is found by."""
        self.drop(file)
        path = os.fsencode(file)
        self._db.execute("INSERT INTO rule_files VALUES (?, ?, ?)", (path, *state))
        rows = [(path, name, position, _encode(rule)) for position, (name, rule) in enumerate(rules)]
        self._db.executemany("INSERT INTO rules VALUES (?, ?, ?, ?)", rows)

    def drop(self, file: Path) -> None:
        self._db.execute("DELETE FROM rule_files WHERE path = ?", (os.fsencode(file),))
        self._db.execute("DELETE FROM rules WHERE file = ?", (os.fsencode(file),))

    def expire(self) -> None:
        """Have every file indexed anew. A rule's name comes from the catalogue, which changes with the release."""
        self._db.execute("UPDATE rule_files SET stamp = ''")

    def all(self, file: Path) -> list[Rule]:
        query = "SELECT data FROM rules WHERE file = ? ORDER BY position"
        return [_decode(data) for (data,) in self._db.execute(query, (os.fsencode(file),))]

    def named(self, file: Path, names: Iterable[str]) -> list[Rule]:
        query = "SELECT position, data FROM json_each(?) AS wanted CROSS JOIN rules ON file = ? AND name = wanted.value"
        rows = self._db.execute(query, (json.dumps(list(set(names))), os.fsencode(file)))
        return [_decode(data) for _, data in sorted(rows)]

    def counts(self, scope_id: str, key: str) -> RuleCounts:
        query = "SELECT fired, overrides FROM rule_counts WHERE scope = ? AND key = ?"
        return RuleCounts(*self._db.execute(query, (scope_id, key)).fetchone() or ())

    def count(self, scope_id: str, key: str, added: RuleCounts) -> None:
        statement = (
            "INSERT INTO rule_counts VALUES (?, ?, ?, ?) ON CONFLICT (scope, key)"
            " DO UPDATE SET fired = fired + excluded.fired, overrides = overrides + excluded.overrides"
        )
        self._db.execute(statement, (scope_id, key, *added))


def _encode(rule: Rule) -> str:
    return json.dumps([rule.when, rule.tool, rule.path, rule.use, rule.unless, rule.say, rule.action])


def _decode(data: str) -> Rule:
    when, tool, path, use, unless, say, action = json.loads(data)
    return Rule(when=when, tool=tool, path=path, use=use, unless=tuple(unless), say=say, action=action)
