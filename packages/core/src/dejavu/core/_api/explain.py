"""Runs the `before` pipeline on a private copy of the store, and reports how it decided."""

from dejavu.core._api.project import ProjectGates
from dejavu.core._api.values import Explanation, GateMatch, StepInfo
from dejavu.core._checks.gates import encounters
from dejavu.core._engine import Pipelines
from dejavu.core._gates.patterns import script_of, whole_line
from dejavu.core._model.calls import Call
from dejavu.core._scrub import scrub
from dejavu.core._shell import HiddenValues, Step, conceal_pattern


def explain_call(project: ProjectGates, call: Call) -> Explanation:
    service, script = project.service, script_of(call)
    pipelines = Pipelines(service.store, service.settings, service.workspace, lambda: service.now)
    # The gates are read first, since deciding counts a reminder against them.
    matches = tuple(
        GateMatch(
            gate=project.info(met.scoped),
            via=met.match.how,
            verdict=met.verdict.action,
            reason=met.verdict.reason,
        )
        for met in encounters(pipelines.context(call), script)
    )
    return Explanation(
        decision=pipelines.before(call),
        key=whole_line(script).key,
        pattern=conceal_pattern(script.signature.text),
        parsed=script.parsed,
        override=script.override,
        steps=tuple(map(_step_info, script.steps)),
        matches=matches,
    )


def _step_info(step: Step) -> StepInfo:
    return StepInfo(
        source=HiddenValues(step.source).remove_secrets_from(scrub(step.source)),
        pattern=conceal_pattern(step.signature.text),
        role=step.role,
        diagnostic=step.diagnostic,
        piped=step.piped,
        optional=step.optional,
    )
