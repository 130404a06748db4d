"""The digest's lines from gates: each fix that is still true, and what people and agents have written."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from dejavu.core import _messages as messages
from dejavu.core._causes.rules import (
    file_habit,
    managed_environment,
    permission,
    shell_dialect,
    unmatched_glob,
    wrong_directory,
)
from dejavu.core._digest.fixes import fix_line
from dejavu.core._digest.model import Line, Rank, Worth, worth
from dejavu.core._fixes.kinds import folder, path, path_prefix
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._matching.offers import is_shown_enough
from dejavu.core._matching.standing import folder_of_lesson, why_stale
from dejavu.core._model.fixes import Fix
from dejavu.core._model.gates import COMMAND, Correction, Gate
from dejavu.core._recipes.lifecycle import faded
from dejavu.core._session.context import CallContext
from dejavu.core._session.costs import costly_keys
from dejavu.core._store.gates import ScopedGate

_CANDIDATES = 16
_FIX_CANDIDATES = 32
_LENGTH = 240
_TITLE_LENGTH = 80
# More sessions than this say no more about the next one, and recipes count no further.
_MOST_SESSIONS = 12
_WORTH_OF_AUTHOR = {"default": 0.5, "learned": 1, "agent": 1, "user": 4}
# The causes whose default advice holds for any command. That of a habit holds on any machine too.
_HABITS = {file_habit.CAUSE.name, wrong_directory.CAUSE.name}
_GENERAL_CAUSES = _HABITS | {
    rule.CAUSE.name for rule in (managed_environment, permission, shell_dialect, unmatched_glob)
}
# The default advice for these subjects says how to go on after the error, and means nothing before it.
_ONLY_AFTER_FAILING = {"ssh key"}


def lesson_lines(context: CallContext) -> Iterator[Line]:
    service, project = context.service, context.place.project
    stored = service.with_advice(project, _CANDIDATES) + service.with_active_fix(project, _FIX_CANDIDATES)
    costly, habits = costly_keys(context, 2, 14 * DAY), costly_keys(context, 3, 3 * DAY)
    stored += filter(None, map(_as_a_fact, service.find(project, costly).values()))
    distinct = {(scoped.scope, scoped.gate.key): scoped for scoped in stored}.values()
    lessons = [scoped for scoped in distinct if _is_lesson(scoped.gate) and not service.is_due(scoped)]
    fixed = {mistake for _, gate in distinct if gate.fix for mistake in gate.fix.mistakes}
    prefixes = [
        gate.fix.fix
        for _, gate in lessons
        if gate.fix and gate.fix.fix.kind == path_prefix.KIND.name and is_shown_enough(gate.fix)
    ]
    for scope, gate in sorted(lessons, key=lambda scoped: _worth(scoped.gate, context.now), reverse=True):
        is_superseded = gate.correction.author == "default" and gate.key in fixed
        is_filler = _rank(gate) == Rank.HABIT and gate.key not in habits
        is_filler |= gate.fix is not None and (not is_shown_enough(gate.fix) or _is_under(gate.fix.fix, prefixes))
        if is_superseded or is_filler or (scope != project.id and _is_disabled_here(context, gate)):
            continue
        if not why_stale(context.checkout, gate):
            yield _in_its_shell(_line(gate, context.now), gate)


def _as_a_fact(scoped: ScopedGate) -> ScopedGate | None:
    """That a program is not there saves a call, even with no way round it."""
    gate = scoped.gate
    name = gate.evidence.fault.needs_program
    if not name or gate.correction.text or gate.phase not in ("gathering", "active") or gate.round.successes:
        return None
    return scoped._replace(
        gate=replace(gate, phase="active", correction=Correction(f"`{name}` is not installed here."))
    )


def _is_under(fix: Fix, prefixes: Sequence[Fix]) -> bool:
    return fix.kind == path.KIND.name and any(path_prefix.for_file(prefix, fix.old[0]) == fix for prefix in prefixes)


def _is_lesson(gate: Gate) -> bool:
    if gate.phase not in ("active", "taught") or gate.round.streak:
        return False
    if not (gate.trusted and gate.correction.text):
        return False
    if gate.fix and gate.fix.advice_only and gate.fix.fix.kind == folder.KIND.name:
        # It has worked in several, and only a call can show which is meant.
        return gate.correction.author != "learned"
    return gate.correction.author != "default" or _has_own_advice(gate)


def _is_disabled_here(context: CallContext, gate: Gate) -> bool:
    local = context.store.gates.get(context.place.project.id, gate.key)
    return bool(local and local.phase == "disabled")


def _has_own_advice(gate: Gate) -> bool:
    """A command's default advice is that of its cause, whose gate says it once for every command."""
    pattern = gate.pattern
    is_command = pattern.kind == COMMAND and pattern.tool == "bash"
    return not is_command and pattern.text not in _ONLY_AFTER_FAILING


def _in_its_shell(line: Line, gate: Gate) -> Line:
    """A session's start does not show which shell its calls will use."""
    is_powershell = gate.fix.shell if gate.fix else gate.evidence.fault.shell
    if is_powershell and "PowerShell" not in line.text:
        return replace(line, text=f"In PowerShell: {line.text}")
    return line


def _line(gate: Gate, now: float) -> Line:
    correction = messages.correction_of(gate, _LENGTH)
    turns = _turns(gate, now)
    if gate.fix and gate.correction.author == "learned":
        return fix_line(Line(gate.key, correction, _rank(gate), turns), gate.fix, folder_of_lesson(gate))
    subject = _subject(gate)
    if gate.correction.author == "default" and (name := gate.evidence.fault.needs_program):
        return Line(gate.key, correction, _rank(gate), turns, wordings=((gate.correction.text,),), subject=name)
    label = f"`{subject}`" if gate.pattern.tool == "bash" else subject
    text = f"{label}: {correction}" if subject else correction
    return Line(gate.key, text, _rank(gate), turns, wordings=((gate.correction.text,),), subject=subject)


def _worth(gate: Gate, now: float) -> Worth:
    return worth(_rank(gate), _turns(gate, now))


def _turns(gate: Gate, now: float) -> float:
    sessions = min(max(gate.evidence.sessions, 1), _MOST_SESSIONS)
    return faded(sessions * _WORTH_OF_AUTHOR[gate.correction.author], now - gate.touched_at)


def _subject(gate: Gate) -> str:
    """What the correction is about. Empty for a default one that says so itself."""
    pattern, is_default = gate.pattern, gate.correction.author == "default"
    if is_default and (gate.correction.text.startswith("`") or pattern.kind in _GENERAL_CAUSES):
        return ""
    if is_default and pattern.tool == "bash":
        return messages.one_line(pattern.text, _TITLE_LENGTH)
    return messages.title(gate, _TITLE_LENGTH)


def _rank(gate: Gate) -> Rank:
    if gate.fix:
        return Rank.MACHINE if gate.fix.about_machine else Rank.PROJECT
    if gate.pattern.kind in _HABITS and gate.correction.author == "default":
        return Rank.HABIT
    return Rank.MACHINE if gate.pattern.portable else Rank.PROJECT
