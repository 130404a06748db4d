"""Takes in what people, or git, have done to a `gates.json`."""

from pathlib import Path

from dejavu.core._gates.patterns import ceiling_of_text
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Correction, Gate, Pattern
from dejavu.core._scrub import scrub
from dejavu.core._store import GLOBAL, Scope
from dejavu.core._store.damage import DamagedError
from dejavu.core._store.gate_file import ABSENT, Entry, Listing, read_listing, stamp_of
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.listings import shown
from dejavu.core._store.scopes import ScopeState

_REWRITE_RETRY_SECONDS = 600


def enter(service: GateService, scope: Scope) -> ScopeState:
    """Bring a scope's gates up to date with its file. Costs one `stat` when nothing has changed."""
    store = service.store
    state = store.scopes.enter(scope)
    if scope.file is None:
        return state
    if (stamp := stamp_of(scope.file)) == ABSENT != state.stamp:
        store.listings.remember(scope.id, None, stamp)
        if store.gates.listed(scope.id, limit=1):
            store.listings.mark_stale(scope.id)
            store.log("repaired", service.now, scope=scope.id, reason="gates.json was gone, and is rebuilt")
    elif stamp != state.stamp:
        listing = _read(service, scope.file)
        known = {entry.key: entry for entry in store.listings.known(scope.id).gates}
        _take_in(service, scope, known, _one_entry_for_each_key(service, scope, scope.file, known, listing))
        store.listings.remember(scope.id, listing, stamp)
    elif state.stale and store.notebook(lambda: service.now).claim(f"rewrite:{scope.id}", _REWRITE_RETRY_SECONDS):
        store.listings.mark_stale(scope.id)
    return state


def _read(service: GateService, file: Path) -> Listing:
    try:
        return read_listing(file)
    except DamagedError as damage:
        if service.store.repairs:
            service.store.set_aside(file, str(damage))
        raise


def _one_entry_for_each_key(
    service: GateService, scope: Scope, file: Path, known: dict[str, Entry], listing: Listing
) -> dict[str, Entry]:
    # Of two entries with one key, the one that was edited comes later and wins.
    entries = {entry.key: entry for entry in sorted(listing.gates, key=lambda entry: entry != known.get(entry.key))}
    if len(entries) < len(listing.gates):
        service.store.set_aside(file, f"{file} had two gates with one key", file.read_bytes())
        _repair(service, scope, "two gates had one key")
    return entries


def _take_in(service: GateService, scope: Scope, known: dict[str, Entry], entries: dict[str, Entry]) -> None:
    gates = {gate.key: gate for gate in service.store.gates.all(scope.id)}
    for key in known.keys() - entries.keys():
        if (gate := gates.get(key)) and gate.listed:
            service.apply(ScopedGate(scope.id, gate), events.Disabled(), by="file")
    for key, entry in entries.items():
        gate = gates.get(key)
        if gate and key in known:
            gate = _apply_edits(service, ScopedGate(scope.id, gate), known[key], entry)
        elif gate is None and key in known:
            # Forgotten or moved since the file was written.
            service.store.listings.mark_stale(scope.id)
            continue
        elif shown(gate) != (entry.status, entry.correction):
            gate = _adopt(service, scope, gate, entry)
        if shown(gate) != (entry.status, entry.correction) or scrub(entry.pattern) != entry.pattern:
            _repair(service, scope, "its status or text could not stand as written", key)
    if any(gate.listed and key not in entries and key not in known for key, gate in gates.items()):
        service.store.listings.mark_stale(scope.id)


def _apply_edits(service: GateService, scoped: ScopedGate, was: Entry, entry: Entry) -> Gate:
    gate = scoped.gate
    if entry.correction.strip() and scrub(entry.correction) not in (was.correction, gate.correction.text):
        written = Correction(entry.correction, "user", knows_fix=True, foreign=not gate.trusted)
        scoped, _ = service.apply(scoped, events.Corrected(written), by="file")
    if entry.status not in (was.status, status_of(gate)):
        # A pull changes the file as an editor does, and must not be able to arm a gate that never failed here.
        change = events.Set(entry.status) if gate.trusted else events.Listed(entry.status, scoped.gate.correction)
        scoped, _ = service.apply(scoped, change, by="file")
    return scoped.gate


def _adopt(service: GateService, scope: Scope, gate: Gate | None, entry: Entry) -> Gate:
    # The file does not say who wrote it, and taking a person's words for a machine's could lose them.
    correction = Correction(entry.correction, "user", knows_fix=True, foreign=scope.id != GLOBAL)
    if gate is None:
        ceiling = ceiling_of_text(entry.kind, entry.tool, entry.pattern)
        pattern = Pattern(entry.key, entry.kind, entry.tool, entry.pattern, scope.id == GLOBAL, ceiling)
        gate = new_gate(pattern, correction, service.now)
    return service.apply(ScopedGate(scope.id, gate), events.Listed(entry.status, correction))[0].gate


def _repair(service: GateService, scope: Scope, reason: str, key: str | None = None) -> None:
    service.store.listings.mark_stale(scope.id)
    service.store.log("repaired", service.now, key=key, scope=scope.id, reason=reason)
