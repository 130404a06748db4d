"""Which failures earn a note."""

from dejavu.core._evidence.failures import Counted
from dejavu.core._gates import messages
from dejavu.core._gates.context import CallContext
from dejavu.core._gates.results import error_id_of
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import is_proven
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Decision
from dejavu.core._model.gates import AUTHORS, COMMAND, Gate
from dejavu.core._settings import Settings

_STUCK_REPEATS = 3
_TOLD_SECONDS = 7 * DAY


def worth(gate: Gate) -> tuple[int, bool, int]:
    """Orders gates by how much their message helps."""
    return AUTHORS.index(gate.correction.author), gate.correction.knows_fix, gate.evidence.failures


def mark_told(context: CallContext, gate: Gate) -> bool:
    """True the first time that this session hears of this gate or, for a cause with a fix, of this case of it."""
    case = error_id_of(gate.evidence.fault.error) if gate.pattern.kind != COMMAND and gate.correction.knows_fix else ""
    return context.notebook.claim(context.name("told", gate.key, case), _TOLD_SECONDS)


def note_for(context: CallContext, failures: list[Counted], repeats: int) -> Decision:
    """At most one note: that of the gate with most to say."""
    if not context.service.settings.speaks:
        return Decision(reason=f"the mode is {context.service.settings.mode}")
    if any(counted.scoped.gate.phase == "disabled" for counted in failures):
        return Decision(reason="its gate is disabled")
    candidates = sorted(failures, key=lambda counted: worth(counted.scoped.gate), reverse=True)
    earned = [(counted.scoped, reason) for counted in candidates if (reason := _reason(context, counted, repeats))]
    if not earned:
        return Decision(reason="its failure is counted, and there is nothing new to say")
    scoped, reason = earned[0]
    context.apply(scoped, events.Fired("noted"), reason=reason)
    return Decision("note", messages.note(scoped.gate, repeats >= _STUCK_REPEATS), scoped.gate.key, reason)


def _reason(context: CallContext, counted: Counted, repeats: int) -> str | None:
    gate = counted.scoped.gate
    # A script that is being worked on fails in a new way each time, and no earlier failure has anything to tell it.
    is_iteration = gate.round.unsteady > 0 and gate.correction.author in ("default", "learned")
    if counted.promoted and not is_iteration:
        mark_told(context, gate)
        return "this failure promoted it"
    if gate.phase == "active" and not is_iteration and mark_told(context, gate):
        return "it is the session's first failure on this gate"
    if gate.pattern.kind != COMMAND and _fix_is_known(gate, context.service.settings) and mark_told(context, gate):
        return "its cause was seen before, and the fix is known"
    if repeats == _STUCK_REPEATS:
        return "it failed three times in the same way, with nothing changed"
    return None


def _fix_is_known(cause: Gate, settings: Settings) -> bool:
    """A culprit that can be seen in the call, and has failed often enough for a gate, is known: leave it out."""
    if cause.correction.knows_fix and cause.evidence.failures > 1:
        return True
    return is_proven(cause, settings) and cause.pattern.ceiling == "blocking"
