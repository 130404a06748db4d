"""Keeps each scope's private `gates.json` in step with the database.

The database remembers the file as dejavu last knew it. What differs from that is a person's edit.
A file that git sees is never written from here.
"""

import json
import sqlite3
from pathlib import Path

from dejavu.core._files import write_atomically
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Gate
from dejavu.core._project.scopes import Scope
from dejavu.core._store import git_visibility
from dejavu.core._store.gate_file import ABSENT, EMPTY, Entry, Listing, read_listing, stamp_of
from dejavu.core._store.scopes import GLOBAL
from dejavu.core._store.scrubbing import scrubbed_listing
from dejavu.core._store.shared_files import SharedFiles


def shown(gate: Gate | None) -> tuple[str, str] | None:
    """The part of a gate whose change calls for rewriting the file."""
    return (status_of(gate), gate.correction.text) if gate and gate.listed else None


def entry_of(gate: Gate, known: Entry | None = None) -> Entry:
    """The entry for a gate, with the fields that a person added to the known one."""
    pattern = gate.pattern
    fields = {"key": gate.key, "kind": pattern.kind, "tool": pattern.tool, "pattern": pattern.text}
    current = {"status": status_of(gate), "correction": gate.correction.text}
    return Entry.of((known.fields() if known else fields) | current)


class Listings:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._shared_files = SharedFiles(connection)
        self.stale: set[str] = set()
        """Scopes to write out when the transaction has been committed."""

    def known(self, scope_id: str) -> Listing:
        row = self._db.execute("SELECT data FROM listings WHERE scope = ?", (scope_id,)).fetchone()
        return Listing.of(json.loads(row[0])) if row else EMPTY

    def remember(self, scope_id: str, listing: Listing | None, stamp: str) -> None:
        if listing:
            clean = scrubbed_listing(listing)
            self._db.execute("REPLACE INTO listings VALUES (?, ?)", (scope_id, json.dumps(clean.document())))
        self._db.execute("UPDATE scopes SET stamp = ? WHERE id = ?", (stamp, scope_id))

    def mark_stale(self, scope_id: str) -> None:
        self._db.execute("UPDATE scopes SET stale = 1 WHERE id = ?", (scope_id,))
        self.stale.add(scope_id)

    def render(self, scope_id: str, gates: list[Gate]) -> Listing:
        """The file for these gates. Fields that a person added, and skipped entries, are kept."""
        known = self.known(scope_id)
        entries = {entry.key: entry for entry in known.entries}
        return known.with_entries(entry_of(gate, entries.get(gate.key)) for gate in gates)

    def is_private(self, scope: Scope) -> bool:
        """Whether the scope has a file that is dejavu's to write."""
        if scope.file is None or scope.id == GLOBAL:
            return scope.file is not None
        state = self._shared_files.state_of(scope.file)
        if state and state.shared:
            return False
        if scope.file.exists() and git_visibility.is_shared(scope.file):
            # `git add --force` leaves the file as it was, so the next call has to be told to look again.
            self._shared_files.drop(scope.file)
            return False
        return True

    def publish(self, scope: Scope, gates: list[Gate]) -> None:
        """Write the file, unless it was edited since it was read: then the next call reads it first."""
        (stamp,) = self._db.execute("SELECT stamp FROM scopes WHERE id = ?", (scope.id,)).fetchone()
        if scope.file and (gates or stamp != ABSENT):
            if stamp_of(scope.file) != stamp:
                return
            listing = self.render(scope.id, gates)
            # A file that is already right keeps the order and layout that a person gave it.
            is_right = stamp != ABSENT and read_listing(scope.file).says_the_same_as(listing)
            if not is_right and (target := _target(scope, scope.file)):
                content = listing.render()
                if not write_atomically(target, content, only_if=lambda: stamp_of(target) == stamp, private=True):
                    return
                written = stamp_of(target)
                # The stamp could already be that of an edit made just after the write.
                self.remember(scope.id, listing, written if target.read_bytes() == content else "")
        self._db.execute("UPDATE scopes SET stale = 0 WHERE id = ?", (scope.id,))


def _target(scope: Scope, file: Path) -> Path | None:
    if scope.id == GLOBAL:
        return file.resolve()
    # A link that came with a clone must not lead our write out of the repository.
    if not file.parent.parent.is_dir() or file.parent.is_symlink():
        return None
    git_visibility.keep_private(file.parent)
    return file
