"""Counts the outcome of an MCP call, a fetch or a library caller's own tool, and learns renamed arguments."""

from dejavu.core import _fixes, _tools
from dejavu.core._evidence.counting import Blame, Counted, count_failure
from dejavu.core._evidence.moved_pages import count_missing_page, learn_from_page
from dejavu.core._evidence.telling import note_for
from dejavu.core._fixes.kinds import renamed_argument
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import Offer
from dejavu.core._model.calls import Decision, Outcome
from dejavu.core._model.fixes import ANY_FOLDER, Fix, LearnedFix
from dejavu.core._model.gates import FIX, Attempt, Correction, Fault, Pattern, fingerprint
from dejavu.core._patterns.results import CallResult
from dejavu.core._session import marks
from dejavu.core._session.context import CallContext
from dejavu.core._store.gates import ScopedGate
from dejavu.core._tools import Rejection, ToolFailure, fetches

_SOON_SECONDS = 600
_FLAGGED = CallResult(None, failed=True, channel="flag")


def count_tool_call(context: CallContext, outcome: Outcome) -> Decision:
    if not (pattern := _tools.pattern_of(context.call)):
        return Decision(reason="it names no tool or URL")
    scoped = context.service.find(context.place.project, [pattern.key]).get(pattern.key)
    if outcome.status == "success":
        _count_success(context, pattern, scoped)
        if context.call.tool == "fetch":
            learn_from_page(context)
        return Decision(reason="it worked")
    if not (failure := _tools.read_failure(context.call, outcome)):
        return Decision(reason="the fault may not be the call's")
    is_missing = context.call.tool == "fetch" and fetches.is_missing_page(failure.error)
    offers = count_missing_page(context) if is_missing else _count_fixes(context, failure)
    counted = _count_failure(context, failure, pattern, scoped, has_fix=bool(offers))
    _remember(context, pattern, failure)
    return note_for(context, [counted], offers, _count_repeats(context, failure))


def _count_failure(
    context: CallContext, failure: ToolFailure, pattern: Pattern, scoped: ScopedGate | None, *, has_fix: bool
) -> Counted:
    fault = Fault(failure.error, fingerprint(failure.error))
    blame = Blame(pattern, fault, Attempt(pattern.key, ""), Correction(failure.advice, knows_fix=bool(failure.advice)))
    # Calls that also work fail for their values, of which nothing is known here.
    also_works = bool(scoped and scoped.gate.round.successes)
    return count_failure(context, _FLAGGED, blame, scoped, promotable=not (has_fix or also_works))


def _count_fixes(context: CallContext, failure: ToolFailure) -> list[Offer]:
    """The known renames that the call needed. One whose new name is now rejected is withdrawn."""
    complaint, given, offers = failure.complaint, context.call.arguments, []
    for scoped, learned in _known_renames(context):
        (old,), (new,) = learned.fix.old, learned.fix.new
        if new in given and (new in complaint.unknown or old in complaint.missing):
            context.apply(scoped, events.Withdrawn(), reason="the tool rejected the new name")
        elif old in given and (old in complaint.unknown or new in (*complaint.missing, *complaint.offered)):
            marks.mark_needed(context, scoped.gate)
            offers.append(Offer(_count_need(context, scoped.gate.pattern, learned.fix, scoped), learned))
    return offers


def _count_need(context: CallContext, pattern: Pattern, fix: Fix, scoped: ScopedGate | None) -> ScopedGate:
    fault = Fault(f"the argument {fix.old[0]} was not accepted", pattern.key)
    blame = Blame(pattern, fault, Attempt(pattern.key, ""), _correction(fix))
    return count_failure(context, _FLAGGED, blame, scoped).scoped


def _count_success(context: CallContext, pattern: Pattern, scoped: ScopedGate | None) -> None:
    if scoped:
        context.apply(scoped, events.Succeeded(context.session))
    for known, learned in _known_renames(context):
        if learned.fix.new[0] in context.call.arguments:
            context.apply(known, events.Followed())
        elif learned.fix.old[0] in context.call.arguments:
            context.apply(known, events.Succeeded(context.session))
    if rejection := _take_remembered(context):
        for old, new in _tools.renames(rejection, context.call):
            fix = renamed_argument.between(_tools.name_of(context.call), old, new)
            _learn(context, pattern.tool, fix, rejection.key)
    context.notebook.drop(_name(context, "repeats"))


def _learn(context: CallContext, tool: str, fix: Fix, failed_key: str) -> None:
    if not _fixes.is_safe(fix):
        return
    key = fingerprint(FIX, fix.kind, *fix.target, *fix.old, *fix.new)
    scoped = context.service.find(context.place.project, [key]).get(key)
    if not (scoped and marks.has_needed(context, scoped.gate)):
        pattern = Pattern(key, FIX, tool, f"unknown argument: {fix.target[0]} {fix.old[0]}", ceiling="reminding")
        scoped = _count_need(context, pattern, fix, scoped)
    word = _lookup_word(context)
    learned = LearnedFix(
        fix, word, word, mistakes=(failed_key,), certain=True, sessions=(context.session,), folders=(ANY_FOLDER,)
    )
    context.apply(scoped, events.Fixed(learned, _correction(fix)), by="learning")


def _known_renames(context: CallContext) -> list[tuple[ScopedGate, LearnedFix]]:
    found = context.service.with_fix_for(context.place.project, [_lookup_word(context)], active_only=False)
    with_fix = [(each, each.gate.fix) for each in found if not context.service.is_due(each) and each.gate.fix]
    return [
        (scoped, learned)
        for scoped, learned in with_fix
        if learned.fix.kind == renamed_argument.KIND.name and _fixes.is_safe(learned.fix)
    ]


def _remember(context: CallContext, pattern: Pattern, failure: ToolFailure) -> None:
    """Keep a complaint about arguments until the tool's next success."""
    rejection = _tools.rejection_of(context.call, pattern.key, failure.complaint)
    if rejection.unknown or rejection.wanted:
        context.notebook.put(_name(context, "rejected"), rejection.as_text(), _SOON_SECONDS)


def _take_remembered(context: CallContext) -> Rejection | None:
    name = _name(context, "rejected")
    if not (text := context.notebook.get(name)):
        return None
    context.notebook.drop(name)
    return Rejection.from_text(text)


def _count_repeats(context: CallContext, failure: ToolFailure) -> int:
    """How often in a row the tool has now been given the very same call, and failed alike."""
    call, name = context.call, _name(context, "repeats")
    identity = fingerprint(call.session, call.subject, repr(call.arguments), failure.error)
    previous, _, count = (context.notebook.get(name) or "").partition(" ")
    repeats = int(count) + 1 if previous == identity else 1
    context.notebook.put(name, f"{identity} {repeats}", _SOON_SECONDS)
    return repeats


def _correction(fix: Fix) -> Correction:
    return Correction(_fixes.describe(fix), "learned", knows_fix=True)


def _lookup_word(context: CallContext) -> str:
    """No program has this name, so no shell call finds the fix by it."""
    return f"tool/{_tools.name_of(context.call)}"


def _name(context: CallContext, what: str) -> str:
    return context.name(what, _lookup_word(context))
