"""The mistakes that a person's agents repeat most."""

import heapq
from dataclasses import dataclass

from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import COMMAND, Gate, Status
from dejavu.core._store import GLOBAL, Store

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
        scopes = {scope.id: scope for scope in (store.global_scope, *store.scopes.all())}
        for scope in scopes.values():
            project = None if scope.id == GLOBAL else scope.root
            mistakes += [_mistake(gate, project) for gate in _repeated(store.gates.all(scope.id))]
    return heapq.nlargest(_MOST, mistakes, key=lambda mistake: (mistake.sessions, mistake.failures))


def _repeated(gates: list[Gate]) -> list[Gate]:
    """The gates that failed more than once.

    A failure may count towards both its command and its cause, so of the gates that last failed
    together, only the most informative is kept.
    """
    repeated = [gate for gate in gates if gate.evidence.failures > 1 and gate.phase != "disabled"]
    by_last_failure = {}
    for gate in sorted(repeated, key=_informativeness):
        by_last_failure[gate.evidence.last_seen, gate.evidence.fault.error] = gate
    return list(by_last_failure.values())


def _informativeness(gate: Gate) -> tuple[int, bool, bool, bool]:
    return gate.evidence.failures, gate.listed, gate.correction.knows_fix, gate.pattern.kind == COMMAND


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
