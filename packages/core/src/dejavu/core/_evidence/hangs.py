"""Gives a step that timed out while waiting its usual switch as a fix, before any agent has been seen to use it."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core import _fixes
from dejavu.core._causes import cause_named
from dejavu.core._causes.hangs import can_only_have_waited, shown_wait
from dejavu.core._evidence.counting import Blame, Counted, count_failure
from dejavu.core._fixes import Located
from dejavu.core._fixes.kinds import no_wait
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import work_id
from dejavu.core._matching.standing import premises_of_fix
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._model.gates import FIX, Attempt, Correction, Pattern, fingerprint
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.checkout import is_in_project
from dejavu.core._project.servers import endless_behind, steps_behind
from dejavu.core._session.context import CallContext
from dejavu.core._shell.waits import READER, WATCHER, waits_of

# Cut off sooner than this, even quick work may not have been done.
_LEAST_SECONDS = 5


def count_hang(context: CallContext, result: CallResult) -> list[Counted]:
    """The gate for the switch, if the call hung. It is for a call to which no known fix applies."""
    script, step = result.script, result.diagnosis and result.diagnosis.blamed
    if not (script and step) or cause_named(result.cause).lacks != "time":
        return []
    if not (fix := _switch_for(context, context.locate(script, step), result.lines)):
        return []
    at, kind = context.locate(script, step), no_wait.KIND
    is_about_machine = kind.is_about_machine(fix)
    if not (_fixes.is_safe(fix) and _fixes.edits_for(fix, at) and (is_about_machine or is_in_project(at.folder))):
        return []
    # With no session in which it worked, it is not proven, and autofix leaves it alone.
    learned = LearnedFix(
        fix,
        failing_word=step.tool,
        working_word=step.tool,
        cause=result.cause,
        mistakes=result.mistakes,
        works=(work_id(step),),
        folders=() if is_about_machine else (at.folder,),
        shell=context.call.shell,
        premises=premises_of_fix(fix, at),
    )
    return [_record(context, result, learned)]


def _switch_for(context: CallContext, at: Located, lines: Sequence[str]) -> Fix | None:
    """None without evidence that the step waited, since a slow run is no hang."""
    step = at.step
    if not (wait := next(waits_of(step), None)):
        return None
    is_shown = shown_wait(step, lines) is not None
    if wait.on == READER:
        return no_wait.known_switch(step) if is_shown else None
    if wait.on != WATCHER:
        had_time = (context.call.timeout or _LEAST_SECONDS) >= _LEAST_SECONDS
        has_waited = is_shown or (had_time and can_only_have_waited(step, lines))
        return no_wait.known_switch(step) if has_waited else None
    if endless_behind(at.checkout, step, at.folder):
        # It was told to watch, which a switch may not undo. The guard speaks for it.
        return None
    *_, runner = steps_behind(at.checkout, step, at.folder)
    if is_shown or no_wait.watches_by_default(runner, lines):
        return no_wait.known_switch(step, runner)
    return None


def _record(context: CallContext, result: CallResult, learned: LearnedFix) -> Counted:
    target = learned.fix.target
    # The switch is not in the key, since one that is seen to work takes its place.
    key = fingerprint(FIX, learned.shell, learned.fix.kind, *target, *learned.folders)
    pattern = Pattern(key, FIX, "bash", f"timeout: {' '.join(target)}", learned.about_machine)
    correction = Correction(_fixes.describe(learned.fix), "learned", knows_fix=True)
    blame = Blame(pattern, replace(result.fault, error_id=key), Attempt(key, ""), correction)
    counted = count_failure(context, result, blame, context.service.find(context.place.project, [key]).get(key))
    if counted.scoped.gate.fix:
        return counted
    scoped, _ = context.apply(counted.scoped, events.Fixed(learned, correction), by="default")
    return Counted(scoped, counted.promoted)
