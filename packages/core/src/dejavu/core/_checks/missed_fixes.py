"""Counts the calls that autofix would have corrected, had it been on."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from dejavu.core._checks.decide import Find, decide
from dejavu.core._checks.model import Finding, Question
from dejavu.core._store.effects import Effect

_ECHO_SECONDS = 60


def count_missed_fix(question: Question, findings: Sequence[Finding], find: Find) -> None:
    context, call = question.context, question.context.call
    if context.settings.autofix or not any(finding.may_rewrite for finding in findings):
        return
    settings = structs.replace(context.settings, mode="enforce", autofix=True)
    with_autofix = replace(context, service=replace(context.service, settings=settings))
    if decide(replace(question, context=with_autofix), findings, find).action != "rewrite":
        return
    if not call.id or context.notebook.claim(context.name("fixable", call.id, call.subject), _ECHO_SECONDS):
        context.store.effects.add(context.place.project.id, Effect("fixable"), context.now)
