"""Counts one failure or success towards one gate."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import COMMAND, FIX, Attempt, Correction, Fault, Gate, Pattern, ReminderState
from dejavu.core._patterns.hidden_values import as_line, fault_without, pattern_without
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.vouching import Values
from dejavu.core._session.changes import session_changed_at
from dejavu.core._session.context import CallContext
from dejavu.core._session.costs import count_cost
from dejavu.core._session.marks import stands_for_session
from dejavu.core._store.gates import ScopedGate


@dataclass(frozen=True, slots=True)
class Blame:
    """A pattern that a failure counts towards."""

    pattern: Pattern
    fault: Fault
    attempt: Attempt
    advice: Correction


class Counted(NamedTuple):
    """A gate that a failure was counted towards."""

    scoped: ScopedGate
    promoted: bool


def count_failure(
    context: CallContext,
    result: CallResult,
    blame: Blame,
    scoped: ScopedGate | None,
    siblings: Sequence[str] = (),
    *,
    promotable: bool = True,
    values: Values | None = None,
) -> Counted:
    """`scoped` is None for a pattern that is new. `siblings` are the other keys that the call counts towards.

    `values` are those of the call that failed, if that is not the present one.
    """
    service, project = context.service, context.place.project
    if context.call.tool == "bash" or context.call.tool in FILE_TOOLS:
        blame = _without(values or values_of(context, result), blame)
    if is_new := scoped is None:
        service.expire(project, blame.pattern.key)
    scoped = scoped or ScopedGate(project.id, new_gate(blame.pattern, blame.advice, context.now))
    failed = events.Failed(
        context.session,
        blame.pattern,
        blame.fault,
        blame.attempt,
        blame.advice,
        ignored_reminder=_advance_reminder(context, scoped.gate, blame.fault),
        promotable=promotable,
    )
    scoped, effects = context.apply(scoped, failed, channel=result.channel or "text", exit=result.exit_code)
    # A step that the line goes on from, such as a probe, costs no call.
    is_aside = bool(result.diagnosis and result.diagnosis.blamed and result.diagnosis.blamed.unchecked)
    if blame.pattern.portable and blame.pattern.kind not in (COMMAND, FIX) and not is_aside:
        count_cost(context, blame.pattern.key)
    if is_new:
        service.make_room(scoped, siblings)
    scoped, more_effects = service.go_global(scoped, project)
    return Counted(scoped, "promoted" in effects + more_effects)


def count_success(context: CallContext, scoped: ScopedGate, *, overridden: bool) -> None:
    gate = scoped.gate
    after_edit = context.state.changed_at > gate.evidence.last_seen
    overridden = overridden and gate.phase == "active" and stands_for_session(context, "overrode", gate)
    context.apply(scoped, events.Succeeded(context.session, after_edit, overridden))
    context.store.sessions.set_reminder(context.call.caller, gate.key, None)


def values_of(context: CallContext, result: CallResult) -> Values:
    """Of a call that failed. Each gate that it counts towards asks."""
    line, missing = as_line(context.call.tool, context.call.subject), result.missing
    return context.checkout.once(("values", missing), lambda: context.values(line, missing=missing))


def _without(values: Values, blame: Blame) -> Blame:
    advice = replace(blame.advice, text=values.remove_from(blame.advice.text))
    return Blame(pattern_without(values, blame.pattern), fault_without(values, blame.fault), blame.attempt, advice)


def _advance_reminder(context: CallContext, gate: Gate, fault: Fault) -> bool:
    """Move a reminded session towards a block. True if this failure is the one that the reminder foretold."""
    sessions = context.store.sessions
    if not context.heard or not (reminder := sessions.reminder(context.call.caller, gate.key)):
        return False
    error_changed = bool(gate.evidence.attempts) and fault.error_id != gate.evidence.fault.error_id
    is_iteration = error_changed or max(context.state.changed_at, session_changed_at(context)) > reminder.at
    state = ReminderState("retrying" if is_iteration else "blocked", context.now)
    sessions.set_reminder(context.call.caller, gate.key, state)
    return not is_iteration and reminder.stage != "blocked" and stands_for_session(context, "ignored", gate)
