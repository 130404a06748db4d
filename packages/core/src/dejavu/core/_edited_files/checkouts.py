"""Notices whether a checkout's `gates.json` is shared, and indexes it when it changes."""

from dataclasses import replace
from pathlib import Path

from dejavu.core._errors import BusyError, DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._gates.shared_entries import advice_value, status_value, trust_item
from dejavu.core._model.gates import Gate
from dejavu.core._paths import path_beside
from dejavu.core._store import Scope, git_visibility
from dejavu.core._store.gate_file import EMPTY, Entry, read_listing, stamp_of
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.scrubbing import scrubbed_entries
from dejavu.core._store.shared_files import FileState
from dejavu.core._trust import accept


def look_at(service: GateService, project: Scope, file: Path) -> FileState:
    """Bring the index of one checkout's file up to date. Costs two `stat`s when nothing has changed."""
    files = service.store.shared_files
    stamp = f"{stamp_of(file)} {stamp_of(path_beside(file, git_visibility.IGNORE_FILE))}"
    before = files.state_of(file)
    if before and (before.stamp, before.scope) == (stamp, project.id):
        return before
    was_shared = bool(before and before.shared)
    state = FileState(file, project.id, stamp, _is_shared(file, was_shared), service.now)
    if before is None:
        _forget_removed_checkouts(service, project)
    if state.shared:
        state = replace(state, mistake=_read_into_index(service, state))
        if file == project.file and not was_shared:
            _hand_over_to_git(service, project, state)
    else:
        files.put_entries(state, [])
    files.put_state(state)
    return state


def _is_shared(file: Path, was_shared: bool) -> bool:
    if file.exists():
        return git_visibility.is_shared(file)
    # On a branch without the file, or under a stash, a private one would be in git's way afterwards.
    return was_shared and not git_visibility.is_marked_private(file.parent)


def _read_into_index(service: GateService, state: FileState) -> str:
    """Returns what is wrong with the file, or ""."""
    try:
        entries = read_listing(state.path).entries if state.path.exists() else []
    except DejavuError as problem:
        # The file is git's, so it stays where it is. What it last held goes on working.
        service.store.log("degraded", service.now, scope=state.scope, reason=str(problem))
        # A path that is not UTF-8 could not be stored.
        return "" if isinstance(problem, BusyError) else str(problem).encode(errors="replace").decode()
    service.store.shared_files.put_entries(state, entries)
    return ""


def _forget_removed_checkouts(service: GateService, project: Scope) -> None:
    for path in service.store.shared_files.paths(project.id):
        if not path.parents[1].is_dir():
            service.store.shared_files.drop(path)


def _hand_over_to_git(service: GateService, project: Scope, file: FileState) -> None:
    """Part this machine's gates from a file that was kept in step with them until now."""
    store = service.store
    gates = store.gates.listed(project.id)
    keys = {gate.key for gate in gates if gate.trusted}
    known = scrubbed_entries([entry for entry in store.listings.known(project.id).entries if entry.key in keys])
    known_items = set(map(trust_item, known))
    entries = store.shared_files.with_keys(file, keys)
    in_step = {entry.key: entry for entry in entries if trust_item(entry) in known_items}
    for gate in gates:
        if not gate.trusted:
            _keep_own_part(service, ScopedGate(project.id, gate))
        elif entry := in_step.get(gate.key):
            store.shared_files.settle(project.id, gate.key, status_value(entry.status))
            if not gate.correction.foreign:
                _settle_advice(service, project, gate, entry)
    store.listings.remember(project.id, EMPTY, "")


def _settle_advice(service: GateService, project: Scope, gate: Gate, entry: Entry) -> None:
    values = advice_value(entry), advice_value(gate)
    service.store.shared_files.settle(project.id, gate.key, *values)
    accept(service.store, project.id, [trust_item(entry)])


def _keep_own_part(service: GateService, scoped: ScopedGate) -> None:
    """The gate is a copy of somebody else's entry, which from now on is read from the index."""
    gate = scoped.gate
    if gate.phase == "active":
        gate = replace(gate, phase="gathering")
    if gate.phase == "gathering" and gate.correction.foreign:
        service.store.gates.delete(scoped.scope, gate.key)
    else:
        service.store.gates.put(scoped.scope, replace(gate, trusted=True, vouched=False, limit="blocking"))
