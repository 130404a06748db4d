"""After a call: count its failure or its success towards the patterns that it bears on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dejavu.core._causes import TIMEOUT
from dejavu.core._corrections import default_correction
from dejavu.core._gates import patterns
from dejavu.core._gates.attempts import attempt_of, failed_attempt, is_the_fix
from dejavu.core._gates.context import CallContext
from dejavu.core._gates.imported import imported_matches
from dejavu.core._gates.patterns import Match
from dejavu.core._gates.results import CallResult, error_id_of
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._model.gates import COMMAND, Attempt, Correction, Fault, Gate, Pattern, ReminderState
from dejavu.core._shell import Script, Step, near
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate


class Counted(NamedTuple):
    scoped: ScopedGate
    promoted: bool


@dataclass(frozen=True, slots=True)
class _Blame:
    pattern: Pattern
    fault: Fault
    attempt: Attempt
    advice: Correction


def count_file_call(context: CallContext, result: CallResult) -> None:
    own = patterns.file_pattern(context.call, context.place.worktree)
    diagnosis = result.diagnosis
    pattern = patterns.cause_pattern(diagnosis, own.tool, foreseeable=False) if diagnosis else own
    scoped = context.service.find(context.place.project, [pattern.key]).get(pattern.key)
    if result.failed:
        default = f"Check the path or the pattern before using the {own.tool} tool on it again."
        advice = Correction(diagnosis.advice, knows_fix=diagnosis.knows_fix) if diagnosis else Correction(default)
        fault = Fault(result.error, error_id_of(result.error))
        _count_failure(context, result, _Blame(pattern, fault, Attempt(pattern.key, ""), advice), scoped)
    elif result.succeeded and scoped:
        context.apply(scoped, events.Succeeded(context.session))


def count_shell_call(context: CallContext, result: CallResult, script: Script) -> list[Counted]:
    """The gates that the call failed on."""
    possible = patterns.matches(script) + imported_matches(context, script)
    gates = context.service.find(context.place.project, {match.key for match in possible})
    spellings = (match.key for match in possible if match.how == "imported" and match.steps == script.main)
    if imported := next(filter(None, map(gates.get, spellings)), None):
        # It takes the command's failures, as it would a near-duplicate's.
        gates.setdefault(patterns.whole_line(script).key, imported)
    blames = list(_blames(context, result, script, possible, gates))
    gates |= context.service.find(
        context.place.project, {b.pattern.key for b in blames} - {match.key for match in possible}
    )
    counted: list[Counted] = []
    siblings = [blame.pattern.key for blame in blames]
    for blame in blames:
        scoped = gates.get(blame.pattern.key) or _near_duplicate(context, blame)
        repeats_a_gate = any(_tells_it_all(each.scoped.gate, scoped) for each in counted)
        counted.append(_count_failure(context, result, blame, scoped, siblings, promotable=not repeats_a_gate))
    done = {each.scoped.gate.key for each in counted}
    for match in possible:
        if (scoped := gates.get(match.key)) and scoped.gate.key not in done:
            done.add(scoped.gate.key)
            if blame_for := _recurrence(context, result, script, match, scoped.gate):
                counted.append(_count_failure(context, result, blame_for, scoped))
            elif result.succeeded and _proves_success(context, script, match, scoped.gate):
                _count_success(context, script, scoped)
    return counted


def _blames(
    context: CallContext, result: CallResult, script: Script, possible: list[Match], gates: dict[str, ScopedGate]
) -> Iterator[_Blame]:
    if not result.failed:
        return
    diagnosis, error = result.diagnosis, result.error
    fault = Fault(error, error_id_of(error))
    foreseen = None
    if diagnosis:
        fault = replace(fault, needs_program=diagnosis.needs_program, needs_path=diagnosis.needs_path)
        key = patterns.key_of(diagnosis.cause, "bash", diagnosis.subject)
        foreseen = next((match for match in possible if match.key == key), None)
    if diagnosis and diagnosis.advice:
        advice = Correction(diagnosis.advice, knows_fix=diagnosis.knows_fix)
    else:
        advice = Correction(default_correction(script, error))
    # Text alone is no ground to deny a whole command, and a cause that can be foreseen has the better gate.
    # Nor is a timeout: the fix is a setting of the host's tool, which leaves the command as it was.
    has_better_gate = foreseen or (diagnosis and diagnosis.cause == TIMEOUT)
    whole = patterns.whole_line(script)
    own = gates.get(whole.key)
    if script.main and (not has_better_gate or (own and own.gate.listed)) and result.channel != "text":
        pattern = patterns.command_pattern(script)
        attempt = _attempt(context, result, script, whole, pattern, error)
        yield _Blame(pattern, fault, attempt, advice)
    if diagnosis:
        pattern = patterns.cause_pattern(diagnosis, "bash", foreseeable=bool(foreseen))
        line = Attempt(whole.key, "")
        attempt = _attempt(context, result, script, foreseen, pattern, error) if foreseen else line
        yield _Blame(pattern, replace(fault, error_id=pattern.key), attempt, advice)


def _tells_it_all(step: Gate, cause: ScopedGate | None) -> bool:
    """While one command accounts for every failure of a cause, a gate for the cause would only repeat its own."""
    earlier_failures = cause.gate.evidence.failures if cause else 0
    speaks_for_it = step.pattern.ceiling != "watching" and not step.round.unsteady
    return speaks_for_it and step.evidence.failures > earlier_failures


def _recurrence(context: CallContext, result: CallResult, script: Script, match: Match, gate: Gate) -> _Blame | None:
    """A known command failed in its known way, as one of several or behind a pipe."""
    fault = gate.evidence.fault
    exit_is_its_own = not any(step.status_lost or step.optional for step in match.steps)
    if gate.pattern.kind != COMMAND or not fault.error or (result.succeeded and exit_is_its_own):
        return None
    if not (result.failed or result.succeeded) or not (line := result.shows(fault.error_id)):
        return None
    return _Blame(gate.pattern, fault, _attempt(context, result, script, match, gate.pattern, line), gate.correction)


def _count_failure(
    context: CallContext,
    result: CallResult,
    blame: _Blame,
    scoped: ScopedGate | None,
    siblings: Sequence[str] = (),
    *,
    promotable: bool = True,
) -> Counted:
    service, project = context.service, context.place.project
    is_new = scoped is None
    scoped = scoped or ScopedGate(project.id, new_gate(blame.pattern, blame.advice, service.now))
    gate = scoped.gate
    failed = events.Failed(
        context.session,
        blame.pattern,
        blame.fault,
        blame.attempt,
        blame.advice,
        ignored_reminder=_advance_chain(context, gate, blame.fault),
        promotable=promotable,
    )
    scoped, effects = context.apply(scoped, failed, channel=result.channel or "text", exit=result.exit_code)
    if is_new:
        service.make_room(scoped, siblings)
    scoped, more_effects = service.go_global(scoped, project)
    return Counted(scoped, "promoted" in effects + more_effects)


def _advance_chain(context: CallContext, gate: Gate, fault: Fault) -> bool:
    """Move a reminded session towards a block. True if this failure is the one that the reminder foretold."""
    sessions, now = context.service.store.sessions, context.service.now
    if not (reminder := sessions.reminder(context.call.session, gate.key)):
        return False
    error_changed = bool(gate.evidence.attempts) and fault.error_id != gate.evidence.fault.error_id
    is_iteration = error_changed or context.state.changed_at > reminder.at
    sessions.set_reminder(context.call.session, gate.key, ReminderState("retrying" if is_iteration else "blocked", now))
    return not is_iteration and reminder.stage != "blocked"


def _count_success(context: CallContext, script: Script, scoped: ScopedGate) -> None:
    overridden = script.override and scoped.gate.phase == "active"
    after_edit = context.state.changed_at > scoped.gate.evidence.last_seen
    context.apply(scoped, events.Succeeded(context.session, after_edit, overridden))
    context.service.store.sessions.set_reminder(context.call.session, scoped.gate.key, None)


def _proves_success(context: CallContext, script: Script, match: Match, gate: Gate) -> bool:
    return not (all(_hides_failure(step, gate) for step in match.steps) or is_the_fix(context, script, match, gate))


def _hides_failure(step: Step, gate: Gate) -> bool:
    """With its exit status lost, only the known error could show that it failed."""
    is_mute = step.silenced or not gate.evidence.fault.error
    return step.optional or (is_mute and step.status_lost)


def _near_duplicate(context: CallContext, blame: _Blame) -> ScopedGate | None:
    pattern, gates = blame.pattern, context.service.store.gates
    if pattern.kind != COMMAND or not blame.fault.error:
        return None
    for scope in (context.place.project.id, GLOBAL):
        for key, text in gates.with_error(scope, blame.fault.error_id):
            gate = gates.get(scope, key) if near(text, pattern.text) else None
            if gate and (gate.pattern.portable, gate.pattern.ceiling) == (pattern.portable, pattern.ceiling):
                return ScopedGate(scope, gate)
    return None


def _attempt(
    context: CallContext, result: CallResult, script: Script, match: Match, pattern: Pattern, error: str
) -> Attempt:
    return failed_attempt(attempt_of(context, script, match, portable=pattern.portable), match, result, error)
