"""The store as a person at the command line sees it: this project's gates and the global ones."""

import contextlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from dejavu.core._errors import DejavuError
from dejavu.core._gates.hand_edits import enter
from dejavu.core._gates.service import GateService
from dejavu.core._gates.workspace import Disk
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import needs_review, status_of
from dejavu.core._model.gates import STATUSES
from dejavu.core._paths import Paths
from dejavu.core._program import program_name
from dejavu.core._settings import load_settings
from dejavu.core._store import GLOBAL, Scope, Store
from dejavu.core._store.event_log import iso_time
from dejavu.core._store.gates import ScopedGate

_SHORTEST_PREFIX = 2


@dataclass(frozen=True, slots=True)
class Desk:
    service: GateService
    paths: Paths
    project: Scope

    def gates(self) -> list[ScopedGate]:
        """Those that do most come first."""
        found = [
            ScopedGate(scope, gate)
            for scope in (self.project.id, GLOBAL)
            for gate in self.service.store.gates.all(scope)
        ]
        current = filter(None, map(self.service.aged, found))
        return sorted(
            current, key=lambda scoped: (-STATUSES.index(status_of(scoped.gate)), -scoped.gate.evidence.failures)
        )

    def resolve(self, prefix: str) -> ScopedGate:
        """The gate whose key starts so: here if there is one, else in any project."""
        if len(prefix) < _SHORTEST_PREFIX:
            raise DejavuError(f"Give at least {_SHORTEST_PREFIX} characters of a key.")
        store = self.service.store
        anywhere = store.gates.starting_with(prefix.lower())
        here = sorted((scoped for scoped in anywhere if scoped.scope in (self.project.id, GLOBAL)), key=_global_last)
        keys = sorted({scoped.gate.key for scoped in here or anywhere})
        if not keys:
            raise DejavuError(f"No gate's key starts with {prefix!r}. `{program_name()} gates --all` lists them.")
        if len(keys) > 1:
            raise DejavuError(f"{prefix!r} could be any of {', '.join(keys[:8])}. Give more of the key.")
        if not here and len(anywhere) > 1:
            raise DejavuError(f"{keys[0]} is a gate in several projects. Run this in the one that you mean.")
        scope_id = (here or anywhere)[0].scope
        if scope := store.scopes.get(scope_id):
            enter(self.service, scope)
        return ScopedGate(scope_id, store.gates.get(scope_id, keys[0]) or (here or anywhere)[0].gate)

    def steer(self, scoped: ScopedGate, event: events.Event, by: str = "user") -> ScopedGate:
        return self.service.apply(scoped, event, by=by)[0]

    def describe(self, scoped: ScopedGate) -> dict[str, Any]:
        """A gate in `--json` output."""
        gate, scope = scoped.gate, self.service.store.scopes.get(scoped.scope)
        evidence, record = gate.evidence, gate.record
        return {
            "key": gate.key,
            "scope": "global" if scoped.scope == GLOBAL else "project",
            "project": scope.root if scope and scoped.scope != GLOBAL else None,
            "kind": gate.pattern.kind,
            "tool": gate.pattern.tool,
            "pattern": gate.pattern.text,
            "title": gate.pattern.title,
            "status": status_of(gate),
            "phase": gate.phase,
            "review": needs_review(gate),
            "correction": gate.correction.text,
            "author": "repository" if gate.correction.foreign else gate.correction.author,
            "error": evidence.fault.error,
            "failures": evidence.failures,
            "sessions": evidence.sessions,
            "first_seen": iso_time(evidence.first_seen) if evidence.failures else None,
            "last_seen": iso_time(evidence.last_seen) if evidence.failures else None,
            "promoted_at": None if record.promoted_at is None else iso_time(record.promoted_at),
            "failures_since_promotion": gate.failures_since_promotion,
            "reminders": record.reminders,
            "blocks": record.blocks,
            "notes": record.notes,
            "overrides": record.overrides,
        }


@contextlib.contextmanager
def open_desk(*, write: bool = False) -> Iterator[Desk]:
    """Without `write`, the desk has a private copy. Either way a damaged file is reported and left where it is."""
    paths, disk = Paths.locate(), Disk(os.environ.get("PATH"))
    settings = load_settings(paths, os.environ)
    store = Store.open(paths, repairs=False) if write else Store.snapshot(paths)
    with contextlib.closing(store), store.transaction():
        desk = Desk(GateService(store, settings, disk, time.time()), paths, disk.locate(os.getcwd()).project)
        enter(desk.service, store.global_scope)
        enter(desk.service, desk.project)
        yield desk


def _global_last(scoped: ScopedGate) -> bool:
    return scoped.scope == GLOBAL
