"""After a call: count its failure or its success towards the patterns that it bears on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from dejavu.core._causes import TIMEOUT
from dejavu.core._corrections import default_correction
from dejavu.core._engine import patterns
from dejavu.core._engine.attempts import attempt_of, failed_attempt, is_the_fix
from dejavu.core._engine.imported import imported_matches
from dejavu.core._engine.patterns import Match
from dejavu.core._engine.reading import Reading, error_id_of
from dejavu.core._engine.visit import Visit
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._lifecycle.model import COMMAND, Attempt, Chain, Correction, Fault, Gate, Pattern
from dejavu.core._shell import Command, Script, near
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import Held


class Counted(NamedTuple):
    held: Held
    promoted: bool


@dataclass(frozen=True, slots=True)
class _Blame:
    pattern: Pattern
    fault: Fault
    attempt: Attempt
    advice: Correction


def count_file_call(visit: Visit, reading: Reading) -> None:
    own = patterns.file_pattern(visit.call, visit.place.worktree)
    finding = reading.finding
    pattern = patterns.cause_pattern(finding, own.tool, foreseeable=False) if finding else own
    held = visit.book.find(visit.place.project, [pattern.key]).get(pattern.key)
    if reading.failed:
        default = f"Check the path or the pattern before using the {own.tool} tool on it again."
        advice = Correction(finding.advice, knows_fix=finding.knows_fix) if finding else Correction(default)
        fault = Fault(reading.error, error_id_of(reading.error))
        _count_failure(visit, reading, _Blame(pattern, fault, Attempt(pattern.key, ""), advice), held)
    elif reading.succeeded and held:
        visit.apply(held, events.Succeeded(visit.session))


def count_shell_call(visit: Visit, reading: Reading, script: Script) -> list[Counted]:
    """The gates that the call failed on."""
    possible = patterns.matches(script) + imported_matches(visit, script)
    gates = visit.book.find(visit.place.project, {match.key for match in possible})
    spellings = (match.key for match in possible if match.how == "imported" and match.commands == script.main)
    if imported := next(filter(None, map(gates.get, spellings)), None):
        # It takes the command's failures, as it would a near-duplicate's.
        gates.setdefault(patterns.whole_line(script).key, imported)
    blames = list(_blames(visit, reading, script, possible, gates))
    gates |= visit.book.find(visit.place.project, {b.pattern.key for b in blames} - {match.key for match in possible})
    counted: list[Counted] = []
    siblings = [blame.pattern.key for blame in blames]
    for blame in blames:
        held = gates.get(blame.pattern.key) or _near_duplicate(visit, blame)
        repeats_a_gate = any(_tells_it_all(each.held.gate, held) for each in counted)
        counted.append(_count_failure(visit, reading, blame, held, siblings, promotable=not repeats_a_gate))
    done = {each.held.gate.key for each in counted}
    for match in possible:
        if (held := gates.get(match.key)) and held.gate.key not in done:
            done.add(held.gate.key)
            if blame_for := _recurrence(visit, reading, script, match, held.gate):
                counted.append(_count_failure(visit, reading, blame_for, held))
            elif reading.succeeded and _proves_success(visit, script, match, held.gate):
                _count_success(visit, script, held)
    return counted


def _blames(
    visit: Visit, reading: Reading, script: Script, possible: list[Match], gates: dict[str, Held]
) -> Iterator[_Blame]:
    if not reading.failed:
        return
    finding, error = reading.finding, reading.error
    fault = Fault(error, error_id_of(error))
    foreseen = None
    if finding:
        fault = replace(fault, needs_program=finding.needs_program, needs_path=finding.needs_path)
        key = patterns.key_of(finding.cause, "bash", finding.subject)
        foreseen = next((match for match in possible if match.key == key), None)
    if finding and finding.advice:
        advice = Correction(finding.advice, knows_fix=finding.knows_fix)
    else:
        advice = Correction(default_correction(script, error))
    # Text alone is no ground to deny a whole command, and a cause that can be foreseen has the better gate.
    # Nor is a timeout: the fix is a setting of the host's tool, which leaves the command as it was.
    has_better_gate = foreseen or (finding and finding.cause == TIMEOUT)
    whole = patterns.whole_line(script)
    own = gates.get(whole.key)
    if script.main and (not has_better_gate or (own and own.gate.listed)) and reading.channel != "text":
        pattern = patterns.command_pattern(script)
        attempt = _attempt(visit, reading, script, whole, pattern, error)
        yield _Blame(pattern, fault, attempt, advice)
    if finding:
        pattern = patterns.cause_pattern(finding, "bash", foreseeable=bool(foreseen))
        line = Attempt(whole.key, "")
        attempt = _attempt(visit, reading, script, foreseen, pattern, error) if foreseen else line
        yield _Blame(pattern, replace(fault, error_id=pattern.key), attempt, advice)


def _tells_it_all(command: Gate, cause: Held | None) -> bool:
    """While one command accounts for every failure of a cause, a gate for the cause would only repeat its own."""
    earlier_failures = cause.gate.evidence.failures if cause else 0
    speaks_for_it = command.pattern.ceiling != "watching" and not command.round.unsteady
    return speaks_for_it and command.evidence.failures > earlier_failures


def _recurrence(visit: Visit, reading: Reading, script: Script, match: Match, gate: Gate) -> _Blame | None:
    """A known command failed in its known way, as one of several or behind a pipe."""
    fault = gate.evidence.fault
    exit_is_its_own = not any(command.status_lost or command.optional for command in match.commands)
    if gate.pattern.kind != COMMAND or not fault.error or (reading.succeeded and exit_is_its_own):
        return None
    if not (reading.failed or reading.succeeded) or not (line := reading.shows(fault.error_id)):
        return None
    return _Blame(gate.pattern, fault, _attempt(visit, reading, script, match, gate.pattern, line), gate.correction)


def _count_failure(
    visit: Visit,
    reading: Reading,
    blame: _Blame,
    held: Held | None,
    siblings: Sequence[str] = (),
    *,
    promotable: bool = True,
) -> Counted:
    book, project = visit.book, visit.place.project
    is_new = held is None
    held = held or Held(project.id, new_gate(blame.pattern, blame.advice, book.now))
    gate = held.gate
    failed = events.Failed(
        visit.session,
        blame.pattern,
        blame.fault,
        blame.attempt,
        blame.advice,
        ignored_reminder=_advance_chain(visit, gate, blame.fault),
        promotable=promotable,
    )
    held, effects = visit.apply(held, failed, channel=reading.channel or "text", exit=reading.exit_code)
    if is_new:
        book.make_room(held, siblings)
    held, more_effects = book.go_global(held, project)
    return Counted(held, "promoted" in effects + more_effects)


def _advance_chain(visit: Visit, gate: Gate, fault: Fault) -> bool:
    """Move a reminded session towards a block. True if this failure is the one that the reminder foretold."""
    sessions, now = visit.book.store.sessions, visit.book.now
    if not (chain := sessions.chain(visit.call.session, gate.key)):
        return False
    error_changed = bool(gate.evidence.attempts) and fault.error_id != gate.evidence.fault.error_id
    is_iteration = error_changed or visit.state.changed_at > chain.at
    sessions.set_chain(visit.call.session, gate.key, Chain("retrying" if is_iteration else "blocked", now))
    return not is_iteration and chain.stage != "blocked"


def _count_success(visit: Visit, script: Script, held: Held) -> None:
    overridden = script.override and held.gate.phase == "active"
    after_edit = visit.state.changed_at > held.gate.evidence.last_seen
    visit.apply(held, events.Succeeded(visit.session, after_edit, overridden))
    visit.book.store.sessions.set_chain(visit.call.session, held.gate.key, None)


def _proves_success(visit: Visit, script: Script, match: Match, gate: Gate) -> bool:
    return not (
        all(_hides_failure(command, gate) for command in match.commands) or is_the_fix(visit, script, match, gate)
    )


def _hides_failure(command: Command, gate: Gate) -> bool:
    """With its exit status lost, only the known error could show that it failed."""
    is_mute = command.silenced or not gate.evidence.fault.error
    return command.optional or (is_mute and command.status_lost)


def _near_duplicate(visit: Visit, blame: _Blame) -> Held | None:
    pattern, gates = blame.pattern, visit.book.store.gates
    if pattern.kind != COMMAND or not blame.fault.error:
        return None
    for scope in (visit.place.project.id, GLOBAL):
        for key, text in gates.with_error(scope, blame.fault.error_id):
            gate = gates.get(scope, key) if near(text, pattern.text) else None
            if gate and (gate.pattern.portable, gate.pattern.ceiling) == (pattern.portable, pattern.ceiling):
                return Held(scope, gate)
    return None


def _attempt(visit: Visit, reading: Reading, script: Script, match: Match, pattern: Pattern, error: str) -> Attempt:
    return failed_attempt(attempt_of(visit, script, match, portable=pattern.portable), match, reading, error)
