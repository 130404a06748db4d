"""Carries a verdict out: records it, and words it for the agent."""

from collections.abc import Callable

from dejavu.core._checks.decide import Verdict
from dejavu.core._checks.model import Finding
from dejavu.core._messages import Advice, autofix, autofix_aside
from dejavu.core._model.calls import Decision
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import Message, count_message
from dejavu.core._session.marks import mark_rewritten
from dejavu.core._store.effects import Act

_ECHO_SECONDS = 60

Announce = Callable[[Decision], None]
"""Gets a rewrite before it is recorded, so that the agent need not wait for that.

A rewrite is right even if its record is lost. Nothing else is announced: a retry has to find its denial, and a note is
given once.
"""


def repeated_denial(context: CallContext) -> Decision | None:
    """Two registrations of the hook must give one call the same verdict, and count it once."""
    if context.call.id and (said := context.notebook.get(_denial_name(context))):
        key, _, message = said.partition(" ")
        return Decision("deny", message, key, "the same call was reported twice")
    return None


def was_denied(context: CallContext) -> bool:
    return context.notebook.has(_denial_name(context))


def deliver(context: CallContext, verdict: Verdict, announce: Announce | None = None) -> Decision:
    if not verdict.findings:
        return Decision(reason=verdict.reason)
    leader, *others = verdict.findings
    if verdict.advice is None:
        return Decision(key=leader.key, reason=verdict.reason)
    if verdict.action == "rewrite" and verdict.advice.corrected:
        message, aside = autofix(verdict.advice, context.abilities), autofix_aside(verdict.advice)
        rewrite = Decision("rewrite", message, leader.key, verdict.reason, verdict.advice.corrected, aside)
        if announce:
            announce(rewrite)
        _record_rewrite(context, verdict, verdict.advice, verdict.advice.corrected)
        return rewrite
    if verdict.action == "override":
        if _is_first_report(context):
            leader.speaker.speak("override", verdict.advice)
        return Decision(key=leader.key, reason=verdict.reason)
    if verdict.action == "note":
        message = leader.speaker.speak("note", verdict.advice) if _is_first_report(context) else ""
        if message:
            _count(context, "noted", leader, verdict.advice)
        return Decision("note" if message else "none", message, leader.key, verdict.reason)
    message = leader.speaker.speak(verdict.action, verdict.advice)
    _count(context, "stopped", leader, verdict.advice)
    for other in others:
        if other.wants == "remind":
            other.speaker.stand_aside()
    context.notebook.put(_denial_name(context), f"{leader.key} {message}", _ECHO_SECONDS)
    return Decision("deny", message, leader.key, verdict.reason)


def _record_rewrite(context: CallContext, verdict: Verdict, advice: Advice, corrected: str) -> None:
    if _is_first_report(context):
        for finding in verdict.findings:
            finding.speaker.speak("rewrite", finding.advice)
        _count(context, "fixed", verdict.findings[0], advice)
    mark_rewritten(context, corrected, (finding.key for finding in verdict.findings))


def _count(context: CallContext, act: Act, finding: Finding, advice: Advice) -> None:
    gate = finding.gate.gate if finding.gate else None
    count_message(context, Message(act, finding.source, finding.key, gate, finding.steps, advice.corrected))


def _is_first_report(context: CallContext) -> bool:
    call = context.call
    return not call.id or context.notebook.claim(context.name("answered", call.id, call.subject), _ECHO_SECONDS)


def _denial_name(context: CallContext) -> str:
    return context.name("denied", context.call.id or "", context.call.subject)
