"""Counts a call's failure or success towards the commands, causes and files that it bears on."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from dejavu.core._causes import cause_named
from dejavu.core._evidence.counting import Blame, Counted, count_failure, count_success
from dejavu.core._fixes.compare import work
from dejavu.core._fixes.edits import spelled
from dejavu.core._lifecycle import events
from dejavu.core._matching.attempts import attempt_of, failed_attempt, is_the_fix
from dejavu.core._matching.imported import imported_matches
from dejavu.core._model.gates import COMMAND, Attempt, Correction, Gate, Pattern
from dejavu.core._model.premises import Premise
from dejavu.core._patterns import keys
from dejavu.core._patterns.keys import Match
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.premises import premises_of
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, near
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate

_MOST_STEPS = 4


def count_patterns(context: CallContext, result: CallResult, *, has_fix: bool) -> list[Counted]:
    """The gates that the call failed on. While a known fix speaks for a failure, it promotes no other gate."""
    if result.script:
        return _count_shell_call(context, result, result.script, has_fix)
    _count_file_call(context, result)
    return []


def _count_file_call(context: CallContext, result: CallResult) -> None:
    pattern = keys.file_pattern(context.call, context.place.worktree)
    if result.diagnosis:
        pattern = keys.cause_pattern(result.diagnosis, pattern.tool, can_deny=False)
    scoped = context.service.find(context.place.project, [pattern.key]).get(pattern.key)
    if result.failed:
        count_failure(context, result, Blame(pattern, result.fault, Attempt(pattern.key, ""), _advice(result)), scoped)
    elif result.succeeded and scoped:
        context.apply(scoped, events.Succeeded(context.session))


def _count_shell_call(context: CallContext, result: CallResult, script: Script, has_fix: bool) -> list[Counted]:
    possible = keys.matches(script) + imported_matches(context, script)
    gates = context.service.find(context.place.project, {match.key for match in possible})
    spellings = (match.key for match in possible if match.how == "imported" and match.steps == script.main)
    if imported := next(filter(None, map(gates.get, spellings)), None):
        # It takes the command's failures, as it would a near-duplicate's.
        gates.setdefault(keys.whole_line(script).key, imported)
    blames = list(_blames(context, result, script, possible, gates)) if result.failed else []
    siblings = [blame.pattern.key for blame in blames]
    gates |= context.service.find(context.place.project, set(siblings) - {match.key for match in possible})
    counted: list[Counted] = []
    for blame in blames:
        scoped = gates.get(blame.pattern.key) or _near_duplicate(context, blame)
        holds_fix = bool(scoped and scoped.gate.fix)
        is_said = has_fix or any(_tells_it_all(each.scoped.gate, scoped) for each in counted)
        counted.append(count_failure(context, result, blame, scoped, siblings, promotable=holds_fix or not is_said))
    done = {each.scoped.gate.key for each in counted}
    for match in possible:
        if not (scoped := gates.get(match.key)) or scoped.gate.key in done:
            continue
        done.add(scoped.gate.key)
        if again := _recurrence(context, result, script, match, scoped.gate):
            counted.append(count_failure(context, result, again, scoped))
        elif _has_worked(result, script, match, scoped.gate) and not is_the_fix(context, script, match, scoped.gate):
            count_success(context, scoped, overridden=script.override)
    return counted


def _blames(
    context: CallContext, result: CallResult, script: Script, possible: list[Match], gates: dict[str, ScopedGate]
) -> Iterator[Blame]:
    """A failure counts towards its command and towards its cause."""
    diagnosis, fault, advice = result.diagnosis, replace(result.fault, shell=context.call.shell), _advice(result)
    cause_key = keys.key_of(diagnosis.cause, "bash", diagnosis.subject) if diagnosis else None
    foreseen = next((match for match in possible if match.key == cause_key), None)
    command = _failed_command(result, script, gates)
    # Text alone is no ground to deny a command, and a cause that can be foreseen has the better gate.
    # Nor is a timeout or a hook's refusal: the fix may leave the command as it was, but for a masked value.
    has_better_gate = foreseen or cause_named(diagnosis.cause if diagnosis else "").lacks in ("time", "consent")
    own = gates.get(command.key)
    if command.steps and (not has_better_gate or (own and own.gate.listed)) and result.channel != "text":
        pattern = keys.command_pattern(script, command)
        attempt = _attempt(context, result, script, command, pattern, result.error)
        yield Blame(pattern, replace(fault, premises=_premises(context, script, command, pattern)), attempt, advice)
    if diagnosis:
        can_deny = bool(foreseen and keys.can_be_denied(script, foreseen))
        pattern = keys.cause_pattern(diagnosis, "bash", can_deny=can_deny)
        attempt = Attempt(command.key, "")
        if foreseen:
            attempt = _attempt(context, result, script, foreseen, pattern, result.error)
        yield Blame(pattern, replace(fault, error_id=pattern.key), attempt, advice)


def _premises(context: CallContext, script: Script, command: Match, pattern: Pattern) -> tuple[Premise, ...]:
    """A command that holds in every project rests on the files of none."""
    steps = () if pattern.portable else command.steps[:_MOST_STEPS]
    located = (context.locate(script, step) for step in steps)
    found = (premises_of(at.classified, at.checkout, at.folder, script=spelled(work(at.step))) for at in located)
    return tuple(dict.fromkeys(chain.from_iterable(found)))


def _failed_command(result: CallResult, script: Script, gates: dict[str, ScopedGate]) -> Match:
    """The one step that failed, where that can be told. Otherwise, or if it has a gate already, the whole line."""
    whole = keys.whole_line(script)
    has_gate = whole.key in gates and gates[whole.key].gate.listed
    if len(result.suspects) == 1 and len(script.main) > 1 and not has_gate:
        step = script.steps[result.suspects[0]]
        if step in script.main:
            return keys.one_step(step)
    return whole


def _advice(result: CallResult) -> Correction:
    text = result.diagnosis.advice if result.diagnosis else ""
    return Correction(text, knows_fix=bool(text))


def _tells_it_all(command: Gate, cause: ScopedGate | None) -> bool:
    """While one command accounts for every failure of a cause, a gate for the cause would only repeat its own."""
    earlier_failures = cause.gate.evidence.failures if cause else 0
    speaks_for_it = command.pattern.ceiling != "watching" and not command.round.unsteady
    return speaks_for_it and command.evidence.failures > earlier_failures


def _recurrence(context: CallContext, result: CallResult, script: Script, match: Match, gate: Gate) -> Blame | None:
    """A known command failed in its known way, as one of several or behind a pipe."""
    fault = gate.evidence.fault
    exit_is_its_own = not any(step.status_lost or step.optional for step in match.steps)
    if gate.pattern.kind != COMMAND or not fault.error or (result.succeeded and exit_is_its_own):
        return None
    if not (result.failed or result.succeeded) or not (line := result.shows(fault.error_id)):
        return None
    return Blame(gate.pattern, fault, _attempt(context, result, script, match, gate.pattern, line), gate.correction)


def _has_worked(result: CallResult, script: Script, match: Match, gate: Gate) -> bool:
    endings = {result.steps[step.index] for step in match.steps}
    if endings == {"worked"}:
        return True
    return result.succeeded and not all(_hides_failure(step, gate) for step in match.steps)


def _hides_failure(step: Step, gate: Gate) -> bool:
    """With its exit status lost, only the known error could show that it failed."""
    is_mute = step.silenced or not gate.evidence.fault.error
    return step.optional or (is_mute and step.status_lost)


def _near_duplicate(context: CallContext, blame: Blame) -> ScopedGate | None:
    pattern, gates = blame.pattern, context.store.gates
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
