"""Which failure earns a note. There is none without something to do, unless the agent is stuck."""

from collections.abc import Sequence
from typing import NamedTuple

from dejavu.core import _messages as messages
from dejavu.core._evidence.counting import Counted
from dejavu.core._fixes import kind_of
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import Offer
from dejavu.core._matching.standing import why_stale
from dejavu.core._model.calls import Decision
from dejavu.core._model.gates import AUTHORS, COMMAND, Gate
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import Message, count_message
from dejavu.core._session.marks import mark_told
from dejavu.core._store.gates import ScopedGate

_STUCK_REPEATS = 3


class _Candidate(NamedTuple):
    scoped: ScopedGate
    reason: str | None
    corrected: str | None = None
    steps: tuple[int, ...] = ()
    has_fix: bool = False


def note_for(context: CallContext, failures: Sequence[Counted], offers: Sequence[Offer], repeats: int) -> Decision:
    """At most one note: that of the gate with most to say."""
    if not (failures or offers):
        return Decision(reason="it did not fail in a way that is counted")
    if not context.settings.speaks:
        return Decision(reason=f"the mode is {context.settings.mode}")
    candidates = _candidates(context, failures, offers)
    if any(each.scoped.gate.phase == "disabled" for each in candidates):
        return Decision(reason="its gate is disabled")
    best = max(candidates, key=_worth)
    if best.reason and mark_told(context, best.scoped.gate):
        reason = best.reason
    elif repeats == _STUCK_REPEATS:
        reason = "it failed three times in the same way, with nothing changed"
    else:
        return Decision(reason="its failure is counted, and there is nothing new to say")
    context.apply(best.scoped, events.Fired("noted"), reason=reason)
    gate = best.scoped.gate
    count_message(context, Message("noted", "gate", gate.key, gate, best.steps, best.corrected))
    advice = messages.advice_of(gate, best.corrected, fixed_by=gate if best.has_fix else None)
    return Decision("note", messages.note(advice, stuck=repeats >= _STUCK_REPEATS), gate.key, reason)


def _candidates(context: CallContext, failures: Sequence[Counted], offers: Sequence[Offer]) -> list[_Candidate]:
    counted = {each.scoped.gate.key: each.scoped for each in failures}
    found = [
        _Candidate(counted.pop(offer.gate.key, offer.scoped), "its fix is known", offer.corrected, offer.indexes, True)
        for offer in offers
    ]
    for scoped in counted.values():
        reason = _reason(scoped.gate)
        is_stale = reason and scoped.gate.correction.author == "default" and why_stale(context.checkout, scoped.gate)
        found.append(_Candidate(scoped, None if is_stale else reason))
    return found


def _reason(gate: Gate) -> str | None:
    """Why a gate's correction is worth giving, when no learned fix is for the call."""
    if not messages.has_own_correction(gate):
        return None
    if gate.correction.author in ("agent", "user"):
        return "somebody wrote what to do instead" if gate.phase == "active" or gate.pattern.kind != COMMAND else None
    # A script that is being worked on fails in a new way each time, and no earlier failure has anything to tell it.
    if gate.round.unsteady:
        return None
    if gate.phase == "active" or (gate.pattern.kind != COMMAND and gate.evidence.failures > 1):
        return "its cause was seen before, and there is a known way round it"
    return None


def _worth(candidate: _Candidate) -> tuple[int, ...]:
    gate = candidate.scoped.gate
    return (
        candidate.reason is not None,
        AUTHORS.index(gate.correction.author) if candidate.has_fix or not gate.fix else 0,
        candidate.corrected is not None,
        candidate.has_fix and gate.fix is not None and kind_of(gate.fix.fix).strength != "recollection",
        len(gate.fix.sessions) if gate.fix else 0,
        gate.evidence.failures,
    )
