"""The one place where findings become a decision."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import get_args

from msgspec import Struct

from dejavu.core._checks.model import Action, Finding, Question, Want
from dejavu.core._messages import Advice
from dejavu.core._patterns.keys import script_of
from dejavu.core._session.marks import was_refused

_SEVERITY: tuple[Want, ...] = get_args(Want)
_DENIALS = ("remind", "block")
_MOST_CORRECTIONS = 3

Find = Callable[[Question], Sequence[Finding]]


class Verdict(Struct, frozen=True):
    """What is to be done about a call, and why."""

    action: Action
    reason: str
    findings: tuple[Finding, ...] = ()
    """Those behind it, the one that speaks first. A rewrite has one for each correction in it."""
    advice: Advice | None = None


def decide(question: Question, findings: Sequence[Finding], find: Find) -> Verdict:
    """`find` is asked about a corrected command, which must not be one that would itself be denied."""
    settings = question.context.settings
    ranked = in_order(findings)
    if not ranked:
        return Verdict("run", "it meets no gate")
    leader = ranked[0]
    in_force = [finding for finding in ranked if finding.in_force]
    if in_force and question.script and question.script.override:
        return Verdict("override", "it is overridden", (in_force[0],), in_force[0].advice)
    autofixes = settings.mode == "enforce" and settings.autofix and question.abilities.rewrites
    if autofixes and (verdict := _rewrite(question, ranked, find)):
        return verdict
    if leader.wants == "run":
        return Verdict("run", leader.reason, (leader,))
    if settings.mode == "enforce":
        return Verdict(leader.wants, leader.reason, tuple(ranked), leader.advice)
    noting = [finding for finding in ranked if finding.wants == "note" or finding.notes_instead]
    if settings.speaks and noting:
        return Verdict("note", f"the mode is {settings.mode}", (noting[0],), noting[0].advice)
    return Verdict("run", f"the mode is {settings.mode}", (leader,))


def in_order(findings: Sequence[Finding]) -> list[Finding]:
    """The one with most to say first. A gate that shares a step with a disabled one is as good as disabled."""
    silenced = {index for finding in findings if finding.switched_off for index in finding.steps}
    heard = [each for each in findings if each.switched_off or not (each.gate and each.steps & silenced)]
    heard.sort(key=lambda each: (_SEVERITY.index(each.wants), each.weight, each.may_rewrite), reverse=True)
    return heard


def _rewrite(question: Question, ranked: Sequence[Finding], find: Find) -> Verdict | None:
    """Apply one correction after another, until nothing objects to the command."""
    applied: list[Finding] = []
    while fixing := next((finding for finding in ranked if finding.may_rewrite), None):
        corrected = fixing.advice.corrected
        if corrected is None or len(applied) == _MOST_CORRECTIONS or _is_outweighed(fixing, ranked):
            return None
        if question.script and was_refused(question.context, question.script):
            return None
        applied.append(fixing)
        call = replace(question.context.call, subject=corrected)
        question = replace(question, context=replace(question.context, call=call), script=script_of(call))
        ranked = in_order(find(question))
    if not applied or any(finding.wants in _DENIALS for finding in ranked):
        return None
    if question.script and was_refused(question.context, question.script):
        return None
    corrections = " ".join(dict.fromkeys(finding.advice.correction for finding in applied))
    advice = replace(applied[0].advice, correction=corrections, corrected=question.context.call.subject)
    return Verdict("rewrite", "it is all but sure to fail, and autofix has its fix", tuple(applied), advice)


def _is_outweighed(fixing: Finding, ranked: Sequence[Finding]) -> bool:
    """What a person or an agent wrote about these steps comes before what was learned."""
    return any(
        other.in_force and other.steps & fixing.steps and other.weight[:1] > fixing.weight[:1] for other in ranked
    )
