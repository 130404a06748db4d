"""The mistakes that a person's agents repeat most."""

import heapq
from dataclasses import dataclass

from dejavu.core._lifecycle.model import Gate, Status
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._store import GLOBAL, Store

_MOST = 10


@dataclass(frozen=True, slots=True)
class Mistake:
    key: str
    pattern: str
    status: Status
    failures: int
    sessions: int
    correction: str
    project: str | None
    """None for a habit that is the same everywhere."""


def most_repeated(store: Store) -> list[Mistake]:
    mistakes = []
    with store.transaction():
        for scope in {scope.id: scope for scope in (store.global_scope, *store.scopes.all())}.values():
            project = None if scope.id == GLOBAL else scope.root
            mistakes += [_mistake(gate, project) for gate in _worth_telling(store.gates.all(scope.id))]
    return heapq.nlargest(_MOST, mistakes, key=lambda mistake: (mistake.sessions, mistake.failures))


def _worth_telling(gates: list[Gate]) -> list[Gate]:
    """A command and its cause may both have a gate, with one correction. That is one mistake."""
    repeated = [gate for gate in gates if gate.evidence.failures > 1 and gate.phase != "disabled"]
    repeated.sort(key=lambda gate: (gate.evidence.failures, gate.listed))
    return list({gate.correction.text if gate.correction.knows_fix else gate.key: gate for gate in repeated}.values())


def _mistake(gate: Gate, project: str | None) -> Mistake:
    counts = gate.evidence.failures, gate.evidence.sessions
    return Mistake(gate.key, gate.pattern.title, status_of(gate), *counts, gate.correction.text, project)
