"""Takes in what people have done to a `gates.json`. In a private one, an edit steers the gate."""

from pathlib import Path

from dejavu.core._edited_files.checkouts import look_at
from dejavu.core._edited_files.moves import follow_repository
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Correction, Gate, Pattern
from dejavu.core._patterns.keys import ceiling_of_text
from dejavu.core._store import GLOBAL, Scope
from dejavu.core._store.damage import DamagedError
from dejavu.core._store.gate_file import ABSENT, Entry, Listing, read_listing, stamp_of
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.listings import entry_of, shown
from dejavu.core._store.scopes import ScopeState
from dejavu.core._store.scrubbing import scrub_correction, scrub_pattern

_REWRITE_RETRY_SECONDS = 600


def enter(service: GateService, scope: Scope) -> ScopeState:
    """Bring a scope's gates up to date with its file. A project's shared file is the one in use afterwards."""
    if scope.id != GLOBAL:
        follow_repository(service, scope)
        service.store.shared_files.in_use = None
    state = service.store.scopes.enter(scope)
    if scope.file is None:
        return state
    if scope.id == GLOBAL:
        _follow_private_file(service, scope, scope.file, state)
        return state
    in_checkout = look_at(service, scope, scope.file)
    if not in_checkout.shared:
        _follow_private_file(service, scope, scope.file, state)
    if scope.checkout_file:
        in_checkout = look_at(service, scope, scope.checkout_file)
    if in_checkout.shared:
        service.store.shared_files.in_use = in_checkout
    return state


def _follow_private_file(service: GateService, scope: Scope, file: Path, state: ScopeState) -> None:
    store = service.store
    if (stamp := stamp_of(file)) == ABSENT != state.stamp:
        store.listings.remember(scope.id, None, stamp)
        if store.gates.listed(scope.id, limit=1):
            store.listings.mark_stale(scope.id)
            store.log("repaired", service.now, scope=scope.id, reason="gates.json was gone, and is rebuilt")
    elif stamp != state.stamp:
        listing = _read(service, file)
        known = _known_entries(service, scope, but=listing.skipped_keys)
        entries = _one_entry_for_each_key(service, scope, file, known, listing)
        _take_in(service, scope, known, entries)
        store.listings.remember(scope.id, listing, stamp)
    elif state.stale and store.notebook(lambda: service.now).claim(f"rewrite:{scope.id}", _REWRITE_RETRY_SECONDS):
        store.listings.mark_stale(scope.id)


def _known_entries(service: GateService, scope: Scope, but: set[str]) -> dict[str, Entry]:
    """The entries as they were before the edit. While one is skipped, its gate goes on as it was."""
    listing = service.store.listings.known(scope.id)
    skipped = filter(None, (service.store.gates.get(scope.id, key) for key in listing.skipped_keys))
    entries = [*map(entry_of, skipped), *listing.entries]
    return {entry.key: entry for entry in entries if entry.key not in but}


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
    ordered = sorted(listing.entries, key=lambda entry: entry != known.get(entry.key))
    entries = {entry.key: entry for entry in ordered}
    if len(entries) < len(ordered):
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
        is_clean = scrub_pattern(entry.kind, entry.tool, entry.pattern) == entry.pattern
        if shown(gate) != (entry.status, entry.correction) or not is_clean:
            _repair(service, scope, "its status or text could not stand as written", key)
    if any(gate.listed and key not in entries and key not in known for key, gate in gates.items()):
        service.store.listings.mark_stale(scope.id)


def _apply_edits(service: GateService, scoped: ScopedGate, was: Entry, entry: Entry) -> Gate:
    gate = scoped.gate
    spellings = {entry.correction, scrub_correction(entry.pattern, entry.correction)}
    if entry.correction.strip() and spellings.isdisjoint((was.correction, gate.correction.text)):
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
