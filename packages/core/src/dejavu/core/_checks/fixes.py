"""The check for gates whose learned fix applies to a shell call."""

from collections.abc import Iterator

from dejavu.core._causes import cause_named
from dejavu.core._checks.gate_findings import GateSpeaker, gate_finding
from dejavu.core._checks.model import Finding, Question
from dejavu.core._fixes import kind_of
from dejavu.core._lifecycle.policy import Circumstances, doubt_about_rewriting, judge
from dejavu.core._matching.offers import Offer, gates_with_fix, offer_for
from dejavu.core._matching.repairs import is_prepared
from dejavu.core._matching.standing import why_stale
from dejavu.core._session import changes
from dejavu.core._session.context import CallContext


def check(question: Question) -> Iterator[Finding]:
    if question.script is None:
        return
    context, script = question.context, question.context.typed
    for scoped in gates_with_fix(context, script, active_only=True):
        offer = offer_for(context, script, scoped)
        if not offer or kind_of(offer.learned.fix).strength != "exact":
            continue
        gate, circumstances = scoped.gate, _circumstances(context, offer)
        reminder = context.store.sessions.reminder(context.call.caller, gate.key)
        judgement = judge(gate, circumstances, reminder, context.now)
        is_automatic = kind_of(offer.learned.fix).is_automatic(offer.learned.fix) and not _installs(offer)
        may_rewrite = is_automatic and bool(offer.corrected) and not doubt_about_rewriting(gate, circumstances)
        speaker = GateSpeaker(context, scoped, "fix", gate)
        yield gate_finding(speaker, judgement, frozenset(offer.indexes), offer.corrected, may_rewrite)


def _installs(offer: Offer) -> bool:
    """Where packages go is for the agent to confirm, whichever kind of fix changes it."""
    return any(step.change == "install" for step in offer.steps)


def _circumstances(context: CallContext, offer: Offer) -> Circumstances:
    kind, steps = kind_of(offer.learned.fix), offer.steps
    hangs = cause_named(offer.learned.cause).lacks == "time"
    folder = context.locate(context.typed, steps[0]).folder
    is_awaited = not (context.call.background or any(step.background for step in steps))
    is_failure_ignored = all(step.optional or (step.silenced and step.status_lost) for step in steps)
    depends_on_files = not (offer.learned.certain or kind.depends_on_work or kind.lasts)
    return Circumstances(
        has_failed_like=offer.is_sure and bool(offer.edits) and not kind.once and not is_prepared(offer),
        diagnostic=not hangs and all(step.diagnostic for step in steps),
        optional=is_failure_ignored or (hangs and not is_awaited),
        runs_fresh_file=depends_on_files and any(changes.was_written(context, step) for step in steps),
        failed_premise=why_stale(context.checkout, offer.gate, folder, [step.tool for step in steps]),
        changed_at=max(context.state.changed_at, changes.session_changed_at(context)),
        installed_at=0 if kind.lasts else context.state.installed_at,
        repaired_at=0 if kind.lasts else changes.session_set_up_at(context),
    )
