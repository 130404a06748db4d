"""Holds a call's outcome against the fixes that are known: each may have been needed, needless, or followed."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._causes import cause_named
from dejavu.core._evidence.counting import Blame, count_failure, count_success
from dejavu.core._fixes import compare, kind_of
from dejavu.core._fixes.kinds import path_prefix
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import Offer, gates_with_fix, gates_with_path_fix, is_shown_enough, offer_for
from dejavu.core._matching.repairs import is_prepared
from dejavu.core._matching.standing import why_stale
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import FIX, Attempt
from dejavu.core._patterns.keys import file_name, project_path
from dejavu.core._patterns.results import CallResult
from dejavu.core._session import marks
from dejavu.core._session.changes import session_changed_at, session_set_up_at
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, mask_error
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate

_ALIKE_PERCENT = 80


def count_fixes(context: CallContext, result: CallResult) -> list[Offer]:
    """The fixes for the error that the call failed with."""
    if context.call.tool in FILE_TOOLS:
        return _count_file_call(context, result)
    script = context.typed if result.script else None
    if script is None or len(script.steps) != len(result.steps):
        return []
    rewritten_by, needed = marks.take_rewritten(context), []
    for scoped in gates_with_fix(context, script):
        if not (offer := offer_for(context, script, scoped)):
            _count_use(context, result, script, scoped, was_rewrite=scoped.gate.key in rewritten_by)
        elif set(offer.indexes) & set(result.failing) and _is_its_error(result, offer):
            needed.append(_count_need(context, result, offer))
        elif kind_of(offer.learned.fix).outlasts_success:
            if any(map(result.got_going, offer.indexes)):
                context.apply(scoped, events.Followed())
        elif scoped.gate.pattern.kind == FIX and _was_needless(context, result, offer):
            count_success(context, scoped, overridden=script.override)
    return needed


def count_refusal(context: CallContext) -> None:
    """The person refused or cancelled a shell call. If autofix wrote it, its fixes are only advice from now on."""
    marks.mark_refused(context, context.typed)
    for key in marks.take_rewritten(context) or marks.replaced_by(context):
        for scoped in context.service.current(context.store.gates.everywhere(key)):
            fix = scoped.gate.fix
            if fix and (fix.about_machine or scoped.scope == context.place.project.id):
                context.apply(scoped, events.Doubted(), reason="the corrected call was refused")


def _is_its_error(result: CallResult, offer: Offer) -> bool:
    from rapidfuzz.fuzz import ratio  # Slow to import, and only a failure needs it.

    learned = offer.learned
    if set(result.mistakes) & set(learned.mistakes):
        return True
    if result.found_faults and not result.suspects:
        return False
    if result.diagnosis and result.diagnosis.in_line and (result.diagnosis.word,) == learned.fix.old:
        return True
    if result.cause != learned.cause or kind_of(learned.fix).once or not result.error:
        return False
    if learned.certain:
        # The same cause, blaming other words of the step, is another mistake, unless the fix is for any such words.
        return kind_of(learned.fix).is_certain
    return ratio(mask_error(result.error), mask_error(offer.gate.evidence.fault.error)) >= _ALIKE_PERCENT


def _count_need(context: CallContext, result: CallResult, offer: Offer) -> Offer:
    gate = offer.gate
    marks.mark_needed(context, gate)
    if gate.pattern.kind != FIX:
        # The failure is counted under the gate's cause.
        return offer
    blame = Blame(gate.pattern, replace(result.fault, error_id=gate.key), Attempt(gate.key, ""), gate.correction)
    # Another project's fix starts a gate here, and the two then become a global one.
    is_here = offer.scoped.scope in (context.place.project.id, GLOBAL)
    return replace(offer, scoped=count_failure(context, result, blame, offer.scoped if is_here else None).scoped)


def _was_needless(context: CallContext, result: CallResult, offer: Offer) -> bool:
    """Whether steps that were sure to fail worked as they stood, with nothing done that explains it."""
    was_set_up = not kind_of(offer.learned.fix).lasts and session_set_up_at(context) > 0
    if not offer.is_sure or is_prepared(offer) or was_set_up:
        return False
    if kind_of(offer.learned.fix).strength == "exact":
        return any(map(result.got_going, offer.indexes))
    # A part may do without the remedy, and an earlier call may have applied it.
    is_whole = not any(compare.operands(compare.given(step)) for step in offer.steps)
    return is_whole and not session_changed_at(context) and all(result.steps[i] == "worked" for i in offer.indexes)


def _count_use(
    context: CallContext, result: CallResult, script: Script, scoped: ScopedGate, *, was_rewrite: bool
) -> None:
    """The line has no need of the fix, perhaps because it follows it."""
    learned = scoped.gate.fix
    if learned is None:
        return
    using = [step.index for step in script.steps if learned.working_word in _words_of(step)]
    following = [index for index in using if was_rewrite or _follows(learned, script, script.steps[index])]
    if set(following) & set(result.suspects):
        if _fails_alike(result, learned):
            context.apply(scoped, events.Withdrawn(), reason="the corrected call failed in the same way")
        elif was_rewrite and result.cause == learned.cause != "":
            context.apply(scoped, events.Doubted(), reason="the corrected call failed for a like reason")
    elif any(map(result.got_going, following)) and marks.has_needed(context, scoped.gate):
        _confirm(context, scoped, learned)
    elif any(map(result.got_going, using)):
        context.apply(scoped, events.Followed())


def _words_of(step: Step) -> Sequence[str]:
    return (step.tool, *map(file_name, step.arguments))


def _follows(learned: LearnedFix, script: Script, step: Step) -> bool:
    fix = learned.fix
    if not fix.new:
        return compare.work(step) == fix.target
    words = {word for each in script.steps for word in (*each.written, *each.assignments, each.source)}
    return set(fix.new) <= words | {word.removeprefix("./") for word in words}


def _fails_alike(result: CallResult, learned: LearnedFix) -> bool:
    """With the very error that the fix was for, or for want of what the fix itself brings in."""
    diagnosis = result.diagnosis
    names_the_fix = diagnosis and diagnosis.word in learned.fix.new
    if diagnosis and names_the_fix and (diagnosis.in_line or cause_named(diagnosis.cause).lacks == "program"):
        return True
    return bool(set(result.mistakes) & set(learned.mistakes))


def _confirm(context: CallContext, scoped: ScopedGate, learned: LearnedFix) -> None:
    worked = replace(learned, sessions=(context.session,))
    context.apply(scoped, events.Fixed(worked, scoped.gate.correction), by="learning")


def _count_file_call(context: CallContext, result: CallResult) -> list[Offer]:
    path, needed = project_path(context.call, context.place.worktree), []
    is_missing = bool(result.diagnosis and result.diagnosis.in_line)
    for scoped in gates_with_path_fix(context):
        if not (learned := scoped.gate.fix) or learned.fix.target or why_stale(context.checkout, scoped.gate):
            continue
        if learned.fix.kind == path_prefix.KIND.name:
            own = path_prefix.for_file(learned.fix, path)
            if is_missing and is_shown_enough(learned) and own and context.checkout.exists(own.new[0]) is not False:
                needed.append(_count_need(context, result, Offer(scoped, learned)))
            continue
        if learned.fix.old == (path,) and is_missing:
            needed.append(_count_need(context, result, Offer(scoped, learned)))
        elif learned.fix.old == (path,) and result.succeeded:
            count_success(context, scoped, overridden=False)
        elif learned.fix.new == (path,) and is_missing:
            context.apply(scoped, events.Withdrawn(), reason="the file that it names is gone")
        elif learned.fix.new == (path,) and result.succeeded:
            context.apply(scoped, events.Followed())
    return needed
