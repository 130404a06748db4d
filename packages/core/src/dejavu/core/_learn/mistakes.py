"""The mistakes that a person's agents repeat most."""

import heapq
from dataclasses import dataclass

from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import COMMAND, Gate, Status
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
    """A failure may count towards both its command and its cause. Of those that last failed together, one is told."""
    repeated = [gate for gate in gates if gate.evidence.failures > 1 and gate.phase != "disabled"]
    repeated.sort(
        key=lambda gate: (gate.evidence.failures, gate.listed, gate.correction.knows_fix, gate.pattern.kind == COMMAND)
    )
    return list({(gate.evidence.last_seen, gate.evidence.fault.error): gate for gate in repeated}.values())


def _mistake(gate: Gate, project: str | None) -> Mistake:
    counts = gate.evidence.failures, gate.evidence.sessions
    return Mistake(gate.key, gate.pattern.title, status_of(gate), *counts, gate.correction.text, project)
