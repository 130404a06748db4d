"""The report's figures, as they appear in `--json`."""

from collections import Counter
from math import exp, lgamma, log
from typing import Any, get_args

from dejavu.core._api.project import ProjectGates
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.calls import Tool
from dejavu.core._model.gates import STATUSES
from dejavu.core._store import GLOBAL
from dejavu.core._store.event_log import iso_time
from dejavu.core._store.gates import ScopedGate

SESSIONS_NEEDED = 5
_CHANCE = 0.05
_TOP_PATTERNS = 10

VERDICTS = {
    "rarer": "fails at most half as often",
    "no-better": "has not halved",
    "too-little-data": "too little data",
}


def gather(project: ProjectGates) -> dict[str, Any]:
    everything = project.gates()
    failing = sorted((scoped for scoped in everything if scoped.gate.evidence.failures), key=_failures, reverse=True)
    statuses = Counter(status_of(scoped.gate) for scoped in everything)
    tools = Counter(scoped.gate.pattern.tool for scoped in everything)
    gates = [_with_effect(project, scoped) for scoped in everything if scoped.gate.record.promoted_at is not None]
    return {
        "generated_at": iso_time(project.service.now),
        "project": project.project.root,
        "by_status": {status: statuses[status] for status in reversed(STATUSES)},
        "by_tool": {tool: tools[tool] for tool in get_args(Tool)},
        "totals": {
            name: sum(getattr(scoped.gate.record, name) for scoped in everything)
            for name in ("reminders", "blocks", "notes", "overrides")
        },
        "verdicts": {verdict: sum(gate["verdict"] == verdict for gate in gates) for verdict in VERDICTS},
        "top_patterns": [project.info(scoped).as_dict() for scoped in _one_for_each_lesson(failing)[:_TOP_PATTERNS]],
        "gates": gates,
    }


def headline(report: dict[str, Any]) -> str:
    verdicts = report["verdicts"]
    if not report["gates"]:
        return "No pattern has become a gate yet, so there is too little data to say whether dejavu helps."
    if not (measured := verdicts["rarer"] + verdicts["no-better"]):
        return "There is too little data yet to say whether the gates help: more sessions must follow them."
    return f"Of the gates with enough data, {verdicts['rarer']} of {measured} fail at most half as often as before."


def _with_effect(project: ProjectGates, scoped: ScopedGate) -> dict[str, Any]:
    gate, sessions = scoped.gate, project.service.store.sessions
    scope, promoted_at = None if scoped.scope == GLOBAL else scoped.scope, gate.record.promoted_at or 0
    failures_before = gate.record.failures_before
    before = _rate(
        failures_before, sessions.count(scope, gate.evidence.first_seen, promoted_at) if failures_before else 0
    )
    after = _rate(gate.failures_since_promotion, sessions.count(scope, promoted_at, float("inf")))
    return project.info(scoped).as_dict() | {"before": before, "after": after, "verdict": _verdict(before, after)}


def _verdict(before: dict[str, Any], after: dict[str, Any]) -> str:
    if not before["sessions"] or after["sessions"] < SESSIONS_NEEDED:
        return "too-little-data"
    if after["per_session"] > before["per_session"] / 2:
        return "no-better"
    # The first failure only opens the period, so it is no evidence of the rate.
    failures = before["failures"] - 1 + after["failures"]
    later_share = after["sessions"] / (before["sessions"] + after["sessions"])
    return "rarer" if _chance_of_at_most(after["failures"], failures, later_share) < _CHANCE else "too-little-data"


def _chance_of_at_most(hits: int, trials: int, share: float) -> float:
    """The binomial distribution, in logarithms so that large counts do not overflow."""
    return sum(
        exp(
            lgamma(trials + 1) - lgamma(k + 1) - lgamma(trials - k + 1) + k * log(share) + (trials - k) * log(1 - share)
        )
        for k in range(hits + 1)
    )


def _rate(failures: int, sessions: int) -> dict[str, Any]:
    per_session = round(failures / sessions, 3) if sessions else None
    return {"failures": failures, "sessions": sessions, "per_session": per_session}


def _failures(scoped: ScopedGate) -> tuple[int, bool]:
    return scoped.gate.evidence.failures, scoped.gate.listed


def _one_for_each_lesson(failing: list[ScopedGate]) -> list[ScopedGate]:
    """A command and its cause have a pattern each, and the very same failures."""
    lessons: dict[object, ScopedGate] = {}
    for scoped in failing:
        evidence = scoped.gate.evidence
        lessons.setdefault((evidence.failures, evidence.first_seen, evidence.last_seen, evidence.fault.error), scoped)
    return list(lessons.values())
