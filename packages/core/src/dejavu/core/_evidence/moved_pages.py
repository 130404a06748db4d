"""Learns where a site keeps the pages that were looked for in the wrong part of it."""

from dejavu.core import _fixes
from dejavu.core._evidence.counting import Blame, count_failure
from dejavu.core._fixes.kinds import address_prefix
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import Offer, is_shown_enough
from dejavu.core._model.fixes import ANY_FOLDER, LearnedFix
from dejavu.core._model.gates import FIX, Attempt, Correction, Fault, Pattern, fingerprint
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.context import CallContext
from dejavu.core._tools import fetches

_SOON_SECONDS = 600


def count_missing_page(context: CallContext) -> list[Offer]:
    """The known moves that explain it."""
    segments, word = fetches.segments_of(context.call.subject), _lookup_word(context)
    context.notebook.put(context.name("missing page", word), "/".join(segments), _SOON_SECONDS)
    known = context.service.with_fix_for(context.place.project, [word], active_only=False)
    return [
        Offer(scoped, learned)
        for scoped in context.service.current(known)
        if (learned := scoped.gate.fix) and _fixes.is_safe(learned.fix) and is_shown_enough(learned)
        if learned.fix.kind == address_prefix.KIND.name and address_prefix.is_for(learned.fix, segments)
    ]


def learn_from_page(context: CallContext) -> None:
    word = _lookup_word(context)
    if not (missing := context.notebook.get(context.name("missing page", word))):
        return
    host = word.partition("/")[2]
    fix = address_prefix.between(host, missing.split("/"), fetches.segments_of(context.call.subject))
    if not (fix and _fixes.is_safe(fix)):
        return
    context.notebook.drop(context.name("missing page", word))
    key = fingerprint(FIX, fix.kind, *fix.target, *fix.old, *fix.new)
    pattern = Pattern(key, FIX, "fetch", f"missing page: {host}{fix.old[0]}", ceiling="reminding")
    correction = Correction(_fixes.describe(fix), "learned", knows_fix=True)
    blame = Blame(pattern, Fault("the page was not there", key), Attempt(key, ""), correction)
    known = context.service.find(context.place.project, [key]).get(key)
    scoped = count_failure(context, CallResult(None), blame, known).scoped
    pages, sessions = (fingerprint(missing),), (context.session,)
    learned = LearnedFix(fix, word, word, works=pages, sessions=sessions, folders=(ANY_FOLDER,))
    context.apply(scoped, events.Fixed(learned, correction), by="learning")


def _lookup_word(context: CallContext) -> str:
    """No program has this name, so no shell call finds the fix by it."""
    return f"site/{fetches.place_of(context.call.subject).partition('/')[0]}"
