"""Checks of the database, and of each scope's gates and their file."""

import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from dejavu.core._doctor.gate_files import check_shared_file, check_skipped_entries
from dejavu.core._doctor.model import Symptom
from dejavu.core._edited_files.checkouts import look_at
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._edited_files.moves import follow_repository
from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import advance
from dejavu.core._migrations.upgrade import finish_upgrade
from dejavu.core._model.gates import STATUSES
from dejavu.core._scrub import scrub_values
from dejavu.core._store import GLOBAL, Scope
from dejavu.core._store.damage import DamagedError
from dejavu.core._store.gate_file import ABSENT, EMPTY, Listing, read_listing, stamp_of
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.listings import shown
from dejavu.core._store.scrubbing import entries_with_secrets, scrubbed

# A gate has the fault if the event changes it.
_CHECKS_BY_EVENT: tuple[tuple[str, events.Event, str], ...] = (
    ("dates", events.Inspected(), "has dates that are out of order or in the future"),
    ("evidence", events.Questioned(), "is in force without the failures that it takes"),
)


@dataclass(frozen=True, slots=True)
class ScopeCheck:
    """The checks of one project's gates, or of the global ones."""

    copy: GateService
    """Over a snapshot, inside a transaction: the checks read this."""
    real: GateService
    """Repairs write to this."""
    scope: Scope

    def symptoms(self) -> Iterator[Symptom]:
        file = self.scope.file
        if self.scope.id != GLOBAL:
            follow_repository(self.copy, self.scope)
        try:
            if file and self.scope.id != GLOBAL and look_at(self.copy, self.scope, file).shared:
                file = None
            listing = read_listing(file) if file and stamp_of(file) != ABSENT else None
        except DamagedError as damage:
            remedy = "Fix the file. A repair, or the next hook, sets it aside and rebuilds it."
            yield Symptom("shape", str(damage), remedy, self._rebuild)
            return
        except (DejavuError, OSError) as error:
            yield Symptom("shape", str(error), "Until then, the hooks apply only your rules here.")
            return
        yield from self._records()
        enter(self.copy, self.scope)
        if file:
            yield from self._file(file, listing or EMPTY)
        if self.copy.shared and self.scope.id != GLOBAL:
            yield from check_shared_file(self.copy.shared)

    def _records(self) -> Iterator[Symptom]:
        store, where = self.copy.store, self.scope.root or "the global scope"
        gates = store.gates.all(self.scope.id)
        while store.damaged_records:
            key = store.damaged_records.pop()
            detail = f"The record of {key} in {where} cannot be read."
            yield Symptom("shape", detail, repair=self._repair(key, self._put))
        for gate in gates:
            yield from self._record(ScopedGate(self.scope.id, gate), f"{gate.key} in {where}")

    def _record(self, scoped: ScopedGate, name: str) -> Iterator[Symptom]:
        copy, gate = self.copy, scoped.gate
        save = self._repair(gate.key, self._put)
        if scrubbed(gate) != gate:
            yield Symptom("secrets", f"The record of {name} holds a secret.", repair=partial(self._purge, save))
        if not copy.store.gates.is_indexed(*scoped):
            yield Symptom("index", f"The index does not agree with {name}.", repair=save)
        for check, event, fault in _CHECKS_BY_EVENT:
            if advance(gate, event, copy.now, copy.settings).effects:
                repair = self._repair(gate.key, partial(self._apply, event))
                yield Symptom(check, f"{name} {fault}.", repair=repair)
        twins = copy.twins(scoped, self.scope)
        move = self._repair(gate.key, lambda real: self.real.go_global(real, self.scope))
        if any(twin.scope == GLOBAL for twin in twins):
            yield Symptom("stale copy", f"{name} is also a global gate.", repair=move)
        elif twins:
            detail = f"{name} failed in another project too, and is not global."
            yield Symptom("missed move", detail, repair=move)

    def _file(self, file: Path, listing: Listing) -> Iterator[Symptom]:
        yield from check_skipped_entries(file, listing)
        skipped = listing.skipped_keys
        gates = {gate.key: gate for gate in self.copy.store.gates.listed(self.scope.id) if gate.key not in skipped}
        faults = []
        if repeated := [key for key, count in Counter(entry.key for entry in listing.entries).items() if count > 1]:
            faults.append(("duplicate keys", f"lists {', '.join(repeated)} more than once"))
        if scrub_values(listing.document()) != listing.document() or entries_with_secrets(listing.entries):
            faults.append(("secrets", "holds a secret or control characters"))
        for entry in listing.entries:
            gate = gates.get(entry.key)
            if gate and STATUSES.index(entry.status) > STATUSES.index(gate.pattern.ceiling):
                faults.append(("policy", f"has {entry.key} as {entry.status}, which such a call can never be"))
        written = {entry.key: (entry.status, entry.correction) for entry in listing.entries}
        if not faults and written != {key: shown(gate) for key, gate in gates.items()}:
            faults.append(("index", "is missing or lags behind what has been learned"))
        for check, fault in faults:
            yield Symptom(check, f"{file} {fault}.", repair=self._rewrite)

    def _repair(self, key: str, action: Callable[[ScopedGate], object]) -> Callable[[], None]:
        """A repair that does this to the gate as it is by then."""

        def repair() -> None:
            with self.real.store.transaction():
                if gate := self.real.store.gates.get(self.scope.id, key):
                    action(ScopedGate(self.scope.id, gate))
                enter(self.real, self.scope)

        return repair

    def _put(self, scoped: ScopedGate) -> None:
        self.real.store.gates.put(*scoped)
        self.real.store.listings.mark_stale(scoped.scope)

    def _apply(self, event: events.Event, scoped: ScopedGate) -> None:
        self.real.apply(scoped, event)

    def _purge(self, save: Callable[[], None]) -> None:
        save()
        self.real.store.compact()

    def _rewrite(self) -> None:
        with self.real.store.transaction():
            enter(self.real, self.scope)
            self.real.store.listings.mark_stale(self.scope.id)

    def _rebuild(self) -> None:
        """The first try sets the damaged file aside, and the second writes a new one."""
        try:
            self._rewrite()
        except DamagedError:
            self._rewrite()


def check_database(connection: sqlite3.Connection, copy: GateService, real: GateService) -> Iterator[Symptom]:
    (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(f"The database is damaged: {verdict}")
    if copy.store.gates.drop_orphan_variants():
        yield Symptom("index", "The index names gates that are gone.", repair=partial(_drop_orphans, real))


def check_upgrade(copy: GateService, real: GateService) -> Iterator[Symptom]:
    """A store of an earlier format. The copy is upgraded, so the other checks see it as a hook would."""
    if finish_upgrade(copy):
        detail = "The store is as an earlier release left it, and may hold passwords. The next hook scrubs it."
        yield Symptom("upgrade", detail, repair=partial(_upgrade, real), level="notice")


def _upgrade(real: GateService) -> None:
    with real.store.transaction():
        finish_upgrade(real)


def _drop_orphans(real: GateService) -> None:
    with real.store.transaction():
        real.store.gates.drop_orphan_variants()
