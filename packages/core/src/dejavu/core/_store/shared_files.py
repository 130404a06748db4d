"""An index of each checkout's shared `gates.json`, so that a hook need not read the file.

Its entries are kept apart from this machine's gates. They count towards no limit of those, and
nothing that git does to the file can change one.
"""

import contextlib
import hashlib
import json
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from dejavu.core._errors import DejavuError
from dejavu.core._model.gates import fingerprint
from dejavu.core._scrub import scrub
from dejavu.core._store.gate_file import Entry, read_listing
from dejavu.core._store.scrubbing import scrubbed_entries
from dejavu.core._store.shared_fields import fix_in

ABOUT_FIX = "fix"
"""Starts a settled value that says how a shared fix has fared here. Such a value outlives its gate."""

_STORED_AT_ONCE = 300
_USED_FIELDS = {"key", "kind", "status", "tool", "pattern", "correction", "fix", "missing"}


@dataclass(frozen=True, slots=True)
class FileState:
    """One checkout's `gates.json`, as it was when last looked at."""

    path: Path
    scope: str
    stamp: str
    shared: bool
    read_at: float
    mistake: str = ""
    """Why it could not be read, if it is shared."""

    @property
    def id(self) -> str:
        return fingerprint(str(self.path))


class SharedFiles:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self.in_use: FileState | None = None
        """The shared file of the checkout that was entered last, if it has one."""

    def state_of(self, path: Path) -> FileState | None:
        query = "SELECT scope, stamp, shared, read_at, mistake FROM gate_files WHERE path = ?"
        row = self._db.execute(query, (os.fsencode(path),)).fetchone()
        if row is None:
            return None
        scope, stamp, shared, read_at, mistake = row
        return FileState(path, scope, stamp, bool(shared), read_at, mistake)

    def put_state(self, state: FileState) -> None:
        row = (os.fsencode(state.path), state.scope, state.stamp, state.shared, state.read_at, state.mistake)
        self._db.execute("REPLACE INTO gate_files VALUES (?, ?, ?, ?, ?, ?)", row)

    def paths(self, scope_id: str) -> list[Path]:
        rows = self._db.execute("SELECT path FROM gate_files WHERE scope = ?", (scope_id,))
        return [Path(os.fsdecode(path)) for (path,) in rows]

    def drop(self, path: Path) -> None:
        if state := self.state_of(path):
            self.put_entries(state, [])
            self._db.execute("DELETE FROM gate_files WHERE path = ?", (os.fsencode(path),))

    def put_entries(self, file: FileState, entries: Iterable[Entry]) -> None:
        """Replace all that the file held. Of two entries with one key, the later counts.

        An entry's text is scrubbed before it is stored, which for thousands would stall a hook. So
        when many have changed, each is only listed here, and its text is fetched at its first use.
        """
        file_id, by_key = file.id, {entry.key: entry for entry in entries}
        indexed = dict(self._db.execute("SELECT key, version FROM shared_entries WHERE file = ?", (file_id,)))
        gone = [(file_id, key) for key in indexed.keys() - by_key.keys()]
        self._db.executemany("DELETE FROM shared_entries WHERE file = ? AND key = ?", gone)
        changed, rows = [], []
        for key, entry in by_key.items():
            if (version := _version(entry)) != indexed.get(key):
                fix = fix_in(entry)
                words = (scrub(fix.failing_word), scrub(fix.working_word)) if fix else (None, None)
                rows.append((file_id, key, version, *words))
                changed.append(entry)
        self._db.executemany("REPLACE INTO shared_entries VALUES (?, ?, ?, NULL, ?, ?)", rows)
        if len(changed) <= _STORED_AT_ONCE:
            self._store_texts(file, changed, list(by_key.values()))

    def entries(self, file: FileState, limit: int = -1) -> list[Entry]:
        return self._select(file, "1 ORDER BY key LIMIT ?", limit)

    def with_keys(self, file: FileState, keys: Iterable[str]) -> list[Entry]:
        return self._found_by(file, _having("key"), (json.dumps(sorted(set(keys))), file.id))

    def starting_with(self, file: FileState, prefix: str) -> list[Entry]:
        return self._select(file, "substr(key, 1, ?) = ?", len(prefix), prefix.encode(errors="replace").decode())

    def with_fix_for(self, file: FileState, words: Iterable[str], limit: int) -> list[Entry]:
        """Up to `limit` whose fix is for one of these words, and as many whose fix leads to one."""
        parts = (f"SELECT * FROM ({_having(column)} LIMIT ?)" for column in ("failing_word", "working_word"))
        values = (json.dumps(sorted(set(words))), file.id, limit)
        found = self._found_by(file, " UNION ALL ".join(parts), values * 2)
        return list({entry.key: entry for entry in found}.values())

    def with_fix(self, file: FileState, limit: int) -> list[Entry]:
        return self._select(file, "failing_word IS NOT NULL LIMIT ?", limit)

    def settled_values(self, scope_id: str, key: str) -> set[str]:
        """Fingerprints of what this machine has shared for a gate, or has overruled."""
        query = "SELECT value FROM settled_values WHERE key = ? AND scope = ?"
        return {value for (value,) in self._db.execute(query, (key, scope_id))}

    def settle(self, scope_id: str, key: str, *values: str) -> None:
        rows = [(key, scope_id, value) for value in values]
        self._db.executemany("INSERT OR IGNORE INTO settled_values VALUES (?, ?, ?)", rows)

    def unsettle(self, scope_id: str, key: str) -> None:
        statement = "DELETE FROM settled_values WHERE key = ? AND scope = ? AND value NOT LIKE ?"
        self._db.execute(statement, (key, scope_id, f"{ABOUT_FIX} %"))

    def _select(self, file: FileState, clause: str, *values: str | int) -> list[Entry]:
        query = f"SELECT key, version, data FROM shared_entries WHERE file = ? AND {clause}"
        return self._found_by(file, query, (file.id, *values))

    def _found_by(self, file: FileState, query: str, values: tuple[str | int, ...]) -> list[Entry]:
        rows = self._db.execute(query, values).fetchall()
        if wanted := {key: version for key, version, data in rows if data is None}:
            self._fetch_texts(file, wanted)
            rows = self._db.execute(query, values).fetchall()
        return [_decode(data) for _, _, data in rows if data]

    def _fetch_texts(self, file: FileState, versions: dict[str, str]) -> None:
        # While the file is damaged, these entries are as good as absent.
        with contextlib.suppress(DejavuError, OSError):
            whole = read_listing(file.path).entries
            entries = [entry for entry in whole if entry.key in versions]
            self._store_texts(file, [entry for entry in entries if _version(entry) == versions[entry.key]], whole)

    def _store_texts(self, file: FileState, entries: list[Entry], whole: list[Entry]) -> None:
        file_id = file.id
        rows = [(_used_fields(entry), file_id, entry.key) for entry in scrubbed_entries(entries, among=whole)]
        self._db.executemany("UPDATE shared_entries SET data = ? WHERE file = ? AND key = ?", rows)


def _having(column: str) -> str:
    """A query that takes a JSON list of values and a file's id. For `IN`, SQLite would first fill a temporary table."""
    return f"""SELECT entries.key, version, data FROM json_each(?) AS wanted
               CROSS JOIN shared_entries AS entries ON file = ? AND entries.{column} = wanted.value"""


# One call reads the same entry several times.
@lru_cache(maxsize=64)
def _decode(data: str) -> Entry:
    return Entry.of(json.loads(data))


def _used_fields(entry: Entry) -> str:
    return json.dumps({name: value for name, value in entry.fields().items() if name in _USED_FIELDS}, sort_keys=True)


def _version(entry: Entry) -> str:
    return hashlib.sha256(_used_fields(entry).encode()).hexdigest()[:32]
