"""What is remembered of the dealings with one session: what it was told, and what was rewritten or refused."""

from collections.abc import Iterable

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import COMMAND, Gate, fingerprint
from dejavu.core._patterns.results import error_id_of
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script

_HOUR = 3_600
_TOLD_SECONDS = 7 * DAY
_REFUSAL_SECONDS = 180 * DAY
_MOST_STEPS = 20


def mark_told(context: CallContext, gate: Gate) -> bool:
    """True the first time that this session hears of this gate or, for a cause's own advice, of this case of it."""
    has_cases = gate.pattern.kind != COMMAND and gate.correction.text and not gate.fix
    case = error_id_of(gate.evidence.fault.error) if has_cases else ""
    return context.notebook.claim(context.name("told", gate.key, case), _TOLD_SECONDS)


def stands_for_session(context: CallContext, deed: str, gate: Gate) -> bool:
    """Whether this agent was the first of its session to do this. Five siblings weaken a gate no more than one."""
    name, mark = context.session_name("first", deed, gate.key), fingerprint(context.call.agent)
    if (first := context.notebook.get(name)) is None:
        context.notebook.put(name, mark, _TOLD_SECONDS)
    return first in (None, mark)


def mark_needed(context: CallContext, gate: Gate) -> None:
    """The session has made the mistake that the gate's fix is for."""
    context.notebook.mark(context.name("needed", gate.key), _HOUR)


def has_needed(context: CallContext, gate: Gate) -> bool:
    return context.notebook.has(context.name("needed", gate.key))


def mark_rewritten(context: CallContext, corrected: str, keys: Iterable[str]) -> None:
    """Hosts report the corrected command, and some give no id. A library's caller may report the original."""
    value = " ".join(keys)
    context.notebook.put(context.name("rewrote", corrected), value, DAY)
    if context.call.id:
        context.notebook.put(context.name("replaced", context.call.id, context.call.subject), value, DAY)


def take_rewritten(context: CallContext) -> list[str]:
    """The keys of whatever corrected this call, if it is a corrected one."""
    name = context.name("rewrote", context.call.subject)
    if keys := context.notebook.get(name):
        context.notebook.drop(name)
    return (keys or "").split()


def replaced_by(context: CallContext) -> list[str]:
    """The keys of whatever had another command run in this call's place."""
    if not context.call.id:
        return []
    return (context.notebook.get(context.name("replaced", context.call.id, context.call.subject)) or "").split()


def mark_refused(context: CallContext, script: Script) -> None:
    for name in _refusal_names(script):
        context.notebook.mark(name, _REFUSAL_SECONDS)


def was_refused(context: CallContext, script: Script) -> bool:
    """Whether the person has refused or cancelled a step like one of these, in any session."""
    return any(map(context.notebook.has, _refusal_names(script)))


def _refusal_names(script: Script) -> list[str]:
    """Of a line that does both, it was not the reading that was refused."""
    steps = [step for step in script.main if not step.is_harmless] or script.main
    return [f"refused\0{step.signature.text}" for step in steps[:_MOST_STEPS]]
