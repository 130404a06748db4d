"""The check for gates that a shell call meets by a key: that of its command, or of a cause that it shows."""

from collections.abc import Iterator

from dejavu.core._causes import cause_named
from dejavu.core._checks.gate_findings import GateSpeaker, gate_finding
from dejavu.core._checks.guards import would_wait
from dejavu.core._checks.model import Finding, Question
from dejavu.core._lifecycle.policy import Circumstances, Judgement, doubt_about, has_failed_like, judge
from dejavu.core._matching.attempts import attempt_of
from dejavu.core._matching.imported import imported_matches
from dejavu.core._matching.offers import Offer, gates_with_fix, offer_for
from dejavu.core._matching.standing import why_stale
from dejavu.core._model.gates import Gate
from dejavu.core._patterns.keys import Match, matches
from dejavu.core._session import changes
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script

_MOST_JUDGED = 50


def check(question: Question) -> Iterator[Finding]:
    context, script = question.context, question.script
    if script is None:
        return
    possible = matches(script) + imported_matches(context, script)
    gates = context.service.find(context.place.project, {match.key for match in possible})
    # Judging one looks at all the steps before it, which in a line of thousands would take quadratic time.
    for match in [match for match in possible if match.key in gates][:_MOST_JUDGED]:
        scoped = gates[match.key]
        gate = scoped.gate
        if cause_named(gate.pattern.kind).lacks == "time" and not would_wait(question):
            continue
        judgement = _judgement(context, script, match, gate)
        steps = frozenset(step.index for step in match.steps)
        offer = None if judgement.action == "run" else _offer(context, gate, steps)
        via = match.how if match.key == gate.key else "near"
        speaker = GateSpeaker(context, scoped, via, offer.gate if offer else None)
        yield gate_finding(speaker, judgement, steps, offer.corrected if offer else None)


def _judgement(context: CallContext, script: Script, match: Match, gate: Gate) -> Judgement:
    # Most patterns that a call meets can deny nothing, and looking into its circumstances takes time.
    if doubt := doubt_about(gate):
        return Judgement("run", doubt)
    if gate.evidence.failures and gate.evidence.fault.shell != context.call.shell:
        return Judgement("run", "it failed in another shell")
    reminder = context.store.sessions.reminder(context.call.caller, gate.key)
    return judge(gate, _circumstances(context, script, match, gate), reminder, context.now)


def _offer(context: CallContext, gate: Gate, steps: frozenset[int]) -> Offer | None:
    """The best fix for the gate's error. A gate that is global cannot itself hold one that is a project's."""
    if gate.correction.author in ("agent", "user"):
        return None
    script, found = context.typed, []
    for scoped in gates_with_fix(context, script):
        offer = offer_for(context, script, scoped)
        if not offer or scoped.gate.phase == "disabled" or steps.isdisjoint(offer.indexes):
            continue
        if scoped.gate.key == gate.key or {gate.key, gate.evidence.fault.error_id} & set(offer.learned.mistakes):
            found.append(offer)
    return max(found, key=lambda offer: len(offer.learned.sessions), default=None)


def _circumstances(context: CallContext, script: Script, match: Match, gate: Gate) -> Circumstances:
    # Only software can end a cause that holds everywhere, such as a missing program or flag.
    is_about_software = match.how == "cause" and gate.pattern.portable
    session_changed_at = changes.session_changed_at(context)
    attempt = attempt_of(context, script, match, portable=gate.pattern.portable)
    folder = context.locate(script, match.steps[0]).folder
    return Circumstances(
        has_failed_like=has_failed_like(attempt, gate.evidence.attempts),
        parsed=script.parsed,
        diagnostic=all(step.diagnostic for step in match.steps),
        optional=all(step.optional for step in match.steps),
        runs_fresh_file=not is_about_software and any(changes.was_written(context, step) for step in match.steps),
        failed_premise=why_stale(context.checkout, gate, folder, [step.tool for step in match.steps]),
        changed_at=max(context.state.changed_at, session_changed_at),
        installed_at=context.state.installed_at,
        repaired_at=changes.session_set_up_at(context) if is_about_software else session_changed_at,
    )
