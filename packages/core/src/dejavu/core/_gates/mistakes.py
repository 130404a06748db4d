"""Groups the gates that are about one mistake, so that a person sees it once.

A failure counts towards its command, its cause and its fix, and each of those has a gate.
"""

from collections.abc import Hashable, Iterable, Iterator

from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._store.gates import ScopedGate


def by_mistake(gates: Iterable[ScopedGate]) -> list[list[ScopedGate]]:
    """Each group starts with the gate that says most, and stands where that gate stood."""
    given = list(enumerate(gates))
    groups: dict[int, list[ScopedGate]] = {}
    covering: dict[Hashable, list[ScopedGate]] = {}
    for position, scoped in sorted(given, key=lambda each: _worth(each[1].gate), reverse=True):
        gate = scoped.gate
        found = (covering[mark] for mark in _marks(gate) if mark in covering)
        if group := next((group for group in found if _adds_nothing(gate, group[0].gate)), None):
            group.append(scoped)
        else:
            group = groups[position] = [scoped]
        for mark in _covers(gate):
            covering.setdefault(mark, group)
    return [groups[position] for position in sorted(groups)]


def _worth(gate: Gate) -> tuple[int, ...]:
    is_in_force = gate.listed and gate.phase == "active"
    has_advice = gate.correction.author != "default"
    is_general = gate.pattern.kind != COMMAND
    return gate.phase != "disabled", is_in_force, gate.listed, has_advice, is_general, gate.evidence.failures


def _adds_nothing(gate: Gate, first: Gate) -> bool:
    says_the_same = gate.correction.author == "default" or gate.correction.text == first.correction.text
    return says_the_same and (gate.phase == "disabled") == (first.phase == "disabled")


def _marks(gate: Gate) -> Iterator[Hashable]:
    """What would show that another gate covers this one."""
    yield from _shared_marks(gate)
    yield "fixed", gate.key
    if gate.pattern.kind == COMMAND:
        yield "caused", gate.evidence.fault.error


def _covers(gate: Gate) -> Iterator[Hashable]:
    yield from _shared_marks(gate)
    yield from (("fixed", key) for key in (gate.fix.mistakes if gate.fix else ()))
    if gate.pattern.kind != COMMAND and gate.evidence.fault.error:
        yield "caused", gate.evidence.fault.error


def _shared_marks(gate: Gate) -> Iterator[Hashable]:
    yield "title", gate.pattern.title
    if gate.evidence.failures:
        yield "failed together", gate.evidence.last_seen, gate.evidence.fault.error
