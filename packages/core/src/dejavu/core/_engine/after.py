"""What is counted and learned after a call."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._engine.notes import with_notes
from dejavu.core._evidence.counting import Counted
from dejavu.core._evidence.failures import count_patterns
from dejavu.core._evidence.hangs import count_hang
from dejavu.core._evidence.known_fixes import count_fixes
from dejavu.core._evidence.lasting import count_checks, lasting_note
from dejavu.core._evidence.recent import follow
from dejavu.core._evidence.recipes import count_recipes
from dejavu.core._evidence.telling import note_for
from dejavu.core._first_sight import first_sight
from dejavu.core._fixes import kind_of
from dejavu.core._matching.offers import Offer
from dejavu.core._model.calls import Decision
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.changes import record_changes
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import count_ending
from dejavu.core._session.guarded import record_returns
from dejavu.core._worked_commands import record_commands


def after(context: CallContext, result: CallResult, notes: Sequence[str] = ()) -> Decision:
    """Each step's result and the cause > evidence and fixes > decision."""
    offers = count_fixes(context, result)
    strengths = {kind_of(offer.learned.fix).strength for offer in offers}
    hangs = [] if "exact" in strengths else count_hang(context, result)
    has_fix = bool(hangs or strengths - {"recollection"})
    failures = hangs + count_patterns(context, result, has_fix=has_fix)
    if failures:
        # A known error may have shown that a call failed behind a pipe.
        result = replace(result, succeeded=False)
    count_ending(context, result)
    count_recipes(context, result)
    record_commands(context, result)
    record_returns(context, result)
    edited = record_changes(context, result)
    keys = [each.scoped.gate.key for each in failures] + [offer.gate.key for offer in offers]
    followed = follow(context, result, keys, edited=edited)
    decision = _say(context, result, failures, offers, followed.repeats)
    return with_notes(context, result, decision, notes, overcome=followed.overcome)


def _say(
    context: CallContext, result: CallResult, failures: list[Counted], offers: list[Offer], repeats: int
) -> Decision:
    """What was learned or written for the failure comes before what the checkout suggests."""
    lasting = count_checks(context, result)
    gates = [each.scoped.gate for each in failures]
    # Of fixes that have a rival, such as two folders, none is sure to be the one meant.
    is_settled = any(not offer.learned.advice_only for offer in offers) or any(
        gate.phase == "disabled" or gate.correction.author in ("agent", "user") for gate in gates
    )
    if not is_settled and (hint := first_sight(context, result)):
        return hint
    decision = note_for(context, failures, offers, repeats)
    if lasting and not (is_settled or decision.message):
        return lasting_note(context, result, *lasting) or decision
    return decision
