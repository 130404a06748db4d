"""The mistakes that a person's agents repeat most."""

import heapq
from dataclasses import dataclass

from dejavu.core._gates.mistakes import by_mistake
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Gate, Status
from dejavu.core._store import GLOBAL, Store
from dejavu.core._store.gates import ScopedGate

_MOST = 10


@dataclass(frozen=True, slots=True)
class Mistake:
    """A pattern that has failed more than once, as `learn` lists it."""

    key: str
    pattern: str
    status: Status
    failures: int
    sessions: int
    correction: str
    project: str | None
    """None for a habit that is the same everywhere."""


def most_repeated(store: Store) -> list[Mistake]:
    """The mistakes of all projects that were made in the most sessions."""
    mistakes = []
    with store.transaction():
        habits = [ScopedGate(GLOBAL, gate) for gate in store.gates.all(GLOBAL)]
        mistakes += [_mistake(gate, None) for gate in _repeated(habits, GLOBAL)]
        for scope in (scope for scope in store.scopes.all() if scope.id != GLOBAL):
            # With the habits, as `gates` has them there.
            gates = [*(ScopedGate(scope.id, gate) for gate in store.gates.all(scope.id)), *habits]
            mistakes += [_mistake(gate, scope.root) for gate in _repeated(gates, scope.id)]
    return heapq.nlargest(_MOST, mistakes, key=lambda mistake: (mistake.sessions, mistake.failures))


def _repeated(gates: list[ScopedGate], scope_id: str) -> list[Gate]:
    firsts = (group[0].gate for group in by_mistake(gates) if group[0].scope == scope_id)
    return [gate for gate in firsts if gate.evidence.failures > 1 and gate.phase != "disabled"]


def _mistake(gate: Gate, project: str | None) -> Mistake:
    return Mistake(
        key=gate.key,
        pattern=gate.pattern.title,
        status=status_of(gate),
        failures=gate.evidence.failures,
        sessions=gate.evidence.sessions,
        correction=gate.correction.text,
        project=project,
    )
