"""This machine's gates as the checkout's shared `gates.json` adds to them.

Only a gate's own part is stored. The file's part is laid over it at each use, so it comes and goes
with the branch.
"""

from collections.abc import Iterable
from dataclasses import replace

from msgspec import Struct

from dejavu.core._gates.shared_entries import (
    SharedEntry,
    advice_value,
    doubted_value,
    status_value,
    trust_item,
    withdrawn_value,
)
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import Transition, advance
from dejavu.core._model.gates import Gate
from dejavu.core._settings import Settings
from dejavu.core._store import GLOBAL, Store
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.shared_files import FileState
from dejavu.core._trust import is_trusted

_FIX_CANDIDATES = 40


class SharedGates(Struct, frozen=True):
    """One checkout's shared file, at one moment and inside one transaction of the store."""

    store: Store
    settings: Settings
    file: FileState
    now: float

    def entry_for(self, scoped: ScopedGate) -> SharedEntry | None:
        if scoped.scope not in (self.file.scope, GLOBAL):
            return None
        entries = self.store.shared_files.with_keys(self.file, [scoped.gate.key])
        return self._judged(entries[0]) if entries else None

    def combined(self, own: ScopedGate) -> ScopedGate:
        shared = self.entry_for(own)
        return ScopedGate(own.scope, shared.combined_with(own.gate)) if shared else own

    def with_keys(self, keys: Iterable[str]) -> dict[str, ScopedGate]:
        found = self._added_to([], self.store.shared_files.with_keys(self.file, keys))
        return {scoped.gate.key: scoped for scoped in found}

    def with_any(self, own: Iterable[ScopedGate], limit: int = -1) -> list[ScopedGate]:
        return self._added_to(own, self.store.shared_files.entries(self.file, limit))

    def starting_with(self, own: Iterable[ScopedGate], prefix: str) -> list[ScopedGate]:
        return self._added_to(own, self.store.shared_files.starting_with(self.file, prefix))

    def with_fix_for(self, own: Iterable[ScopedGate], words: list[str], *, active_only: bool) -> list[ScopedGate]:
        entries = self.store.shared_files.with_fix_for(self.file, words, _FIX_CANDIDATES)
        return _having_fix(self._added_to(own, entries), active_only)

    def with_active_fix(self, own: Iterable[ScopedGate], limit: int) -> list[ScopedGate]:
        return _having_fix(self._added_to(own, self.store.shared_files.with_fix(self.file, limit)), active_only=True)

    def stored(self, scoped: ScopedGate, shared: SharedEntry) -> Gate:
        """The own part of a gate."""
        return self.store.gates.get(scoped.scope, scoped.gate.key) or shared.blank_gate()

    def advance(self, own: Gate, shared: SharedEntry, event: events.Event) -> Transition:
        """What an event does to the own part of a gate."""
        combined = shared.combined_with(own)
        self._settle(shared, combined, event)
        if own == shared.blank_gate():
            if isinstance(event, events.Aged):
                return Transition(own)
            # Or it would be stored only to expire, and take the sessions' reminders with it.
            own = replace(own, touched_at=self.now)
        after, effects = advance(own, event, self.now, self.settings)
        is_in_force_by_entry = combined.phase == "active" and own.phase != "active"
        is_counted = isinstance(event, events.Failed | events.Succeeded | events.Fired)
        if after is None or after.phase != own.phase or not (is_in_force_by_entry and is_counted):
            return Transition(after, effects)
        # It is counted, and retires, as any gate in force does.
        counted, effects = advance(combined, event, self.now, self.settings)
        assert counted is not None
        after = replace(after, round=counted.round, evidence=counted.evidence)
        if counted.phase != "active":
            after = replace(after, phase=counted.phase, listed=True, vouched=True, touched_at=self.now)
        return Transition(after, effects)

    def _settle(self, shared: SharedEntry, combined: Gate, event: events.Event) -> None:
        """Let what is decided or found out here win over what the file says now."""
        entry = shared.entry
        match event:
            case events.Disabled():
                value = status_value(entry.status)
            case events.Set(status) if status != entry.status:
                value = status_value(entry.status)
            case events.Corrected(correction) if correction.author in ("agent", "user"):
                value = advice_value(entry)
            case events.Withdrawn() if combined.fix:
                value = withdrawn_value(combined.fix.fix)
            case events.Doubted() if combined.fix:
                value = doubted_value(combined.fix.fix)
            case _:
                return
        self.store.shared_files.settle(self.file.scope, entry.key, value)

    def _added_to(self, own: Iterable[ScopedGate], entries: Iterable[Entry]) -> list[ScopedGate]:
        """These gates of this machine as the file adds to them, and then those that the entries make."""
        found = list(map(self.combined, own))
        keys = {scoped.gate.key for scoped in found if scoped.scope in (self.file.scope, GLOBAL)}
        for entry in entries:
            if entry.key not in keys:
                shared = self._judged(entry)
                scope, gate = self._own_gate(shared)
                found.append(ScopedGate(scope, shared.combined_with(gate)))
        return found

    def _own_gate(self, shared: SharedEntry) -> ScopedGate:
        for scope in (self.file.scope, GLOBAL):
            if gate := self.store.gates.get(scope, shared.entry.key):
                return ScopedGate(scope, gate)
        return ScopedGate(self.file.scope, shared.blank_gate())

    def _judged(self, entry: Entry) -> SharedEntry:
        trusted = is_trusted(self.store, self.settings, self.file.scope, trust_item(entry))
        settled = self.store.shared_files.settled_values(self.file.scope, entry.key)
        return SharedEntry(entry, trusted, settled, self.file.read_at)


def _having_fix(gates: list[ScopedGate], active_only: bool) -> list[ScopedGate]:
    return [each for each in gates if each.gate.fix and (each.gate.phase == "active" or not active_only)]
