"""Runs the `before` pipeline on a private copy of the store, and reports how it decided."""

from dejavu.core._api.project import ProjectGates
from dejavu.core._api.values import Explanation, FindingInfo, GateMatch, StepInfo
from dejavu.core._checks.decide import in_order
from dejavu.core._checks.model import Finding, Question
from dejavu.core._checks.registry import find
from dejavu.core._engine import Pipelines
from dejavu.core._model.calls import Abilities, Call
from dejavu.core._patterns.keys import script_of, whole_line
from dejavu.core._project.classify import Classified
from dejavu.core._scrub import scrub
from dejavu.core._secrets import HiddenValues, conceal, conceal_pattern


def explain_call(project: ProjectGates, call: Call) -> Explanation:
    service, script = project.service, script_of(call)
    pipelines = Pipelines(service.store, service.settings, service.workspace, lambda: service.now)
    abilities = Abilities(rewrites=True)
    # The findings are read first, since deciding counts a reminder against their gates.
    context = pipelines.context(call)
    findings = _one_for_each_key(in_order(find(Question.about(context, script, abilities))))
    matches = tuple(
        GateMatch(gate=project.info(finding.gate), via=finding.via, verdict=finding.wants, reason=finding.reason)
        for finding in findings
        if finding.gate
    )
    return Explanation(
        decision=pipelines.before(call, abilities),
        findings=tuple(map(_finding_info, findings)),
        key=whole_line(script).key,
        pattern=conceal_pattern(script.signature.text),
        parsed=script.parsed,
        override=script.override,
        steps=tuple(_step_info(context.locate(script, step).classified) for step in script.steps),
        matches=matches,
    )


def _one_for_each_key(ranked: list[Finding]) -> list[Finding]:
    """A gate can meet a call both by its pattern and by its fix. The finding with more to say is kept."""
    by_key: dict[str, Finding] = {}
    for finding in ranked:
        by_key.setdefault(finding.key, finding)
    return list(by_key.values())


def _finding_info(finding: Finding) -> FindingInfo:
    corrected = finding.advice.corrected
    return FindingInfo(
        source=finding.source,
        key=finding.key,
        title=finding.advice.title,
        verdict=finding.wants,
        reason=finding.reason,
        corrected=corrected and conceal(corrected),
    )


def _step_info(classified: Classified) -> StepInfo:
    step = classified.step
    return StepInfo(
        source=HiddenValues(step.source).remove_secrets_from(scrub(step.source)),
        pattern=conceal_pattern(step.signature.text),
        role=step.role,
        diagnostic=step.diagnostic,
        piped=step.piped,
        optional=step.optional,
        effect=classified.effect,
        job=classified.job,
        effect_from=classified.source,
    )
