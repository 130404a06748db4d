"""The few lessons most worth knowing at the start of a session."""

import os

from dejavu.core._gates import messages
from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._store import Scope

MAX_LENGTH = 1_200
_HEADING = "[dejavu] DIGEST: these calls kept failing in earlier sessions."
_MAX_LESSONS = 6
_CANDIDATES = 60


def digest(service: GateService, project: Scope) -> str:
    """Empty when there is nothing to say."""
    gates = [scoped.gate for scoped in service.listed(project, _CANDIDATES)]
    lessons = sorted((gate for gate in gates if _is_lesson(service, project, gate)), key=_weight, reverse=True)
    lines, said = [_HEADING], set()
    for gate in lessons:
        advice = messages.advice(gate, 240)
        # General advice is the same for many gates, and says little without the error.
        gist = advice if gate.correction.knows_fix else advice + messages.last_error(gate)
        line = f"- {messages.title(gate, 80)} ({gate.evidence.failures}x): {gist}"
        if gist not in said and len("\n".join([*lines, line])) <= MAX_LENGTH:
            lines.append(line)
            said.add(gist)
        if len(said) == _MAX_LESSONS:
            break
    return "\n".join(lines) if said else ""


def _is_lesson(service: GateService, project: Scope, gate: Gate) -> bool:
    if gate.phase not in ("active", "taught") or not gate.trusted or gate.round.streak:
        return False
    if service.now - gate.touched_at > service.settings.ttl_days * DAY:
        return False
    local = service.store.gates.get(project.id, gate.key)
    if local and local.phase == "disabled":
        return False
    needed = gate.evidence.fault.needs_program
    if needed and service.workspace.has_program(needed):
        return False
    path = gate.evidence.fault.needs_path
    if path and service.workspace.has_path(os.path.join(project.root, path)):
        return False
    # That a test run sometimes breaks is no lesson, unless somebody knows why.
    is_mere_diagnostic = gate.pattern.kind == COMMAND and gate.pattern.ceiling == "reminding"
    return gate.correction.knows_fix or not is_mere_diagnostic


def _weight(gate: Gate) -> tuple[bool, bool, int, float]:
    return gate.correction.knows_fix, status_of(gate) == "blocking", gate.evidence.sessions, gate.evidence.last_seen
