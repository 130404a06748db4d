"""The figures of `report --all`: each project's lost calls, what was prevented, and what has no remedy."""

from typing import Any

from dejavu.core._gates.mistakes import by_mistake
from dejavu.core._gates.service import GateService
from dejavu.core._model.gates import COMMAND, Gate
from dejavu.core._report.effects import effect_figures
from dejavu.core._store import GLOBAL
from dejavu.core._store.event_log import iso_time
from dejavu.core._store.gates import ScopedGate

_MOST_LISTED = 15
_RECURS_WITHIN_SECONDS = 30 * 86_400
_COUNTED = ("lost_calls", "fixed", "stopped", "advised", "sessions_briefed", "wrong")


def gather_all(service: GateService) -> dict[str, Any]:
    """A mistake that is made in several projects is stored once, and has the row whose `project` is None."""
    roots = {scope.id: scope.root for scope in service.store.scopes.all() if scope.root and scope.id != GLOBAL}
    rows, mistakes = [], []
    for scope_id, root in (*roots.items(), (GLOBAL, None)):
        found = _repeated_mistakes(service, scope_id, root)
        effects = effect_figures(service.store.effects.counts(scope_id), {})
        row = _row(root, found, effects)
        if any(row["counted"].values()):
            rows.append(row)
            mistakes += found
    rows.sort(key=lambda row: tuple(row["counted"].values()), reverse=True)
    mistakes.sort(key=lambda mistake: mistake["failures"], reverse=True)
    unsolved = [mistake for mistake in mistakes if mistake["recurs_without_remedy"]]
    return {
        "generated_at": iso_time(service.now),
        "counted": {name: sum(row["counted"][name] for row in rows) for name in _COUNTED},
        "estimate": {
            **{name: sum(row["estimate"][name] for row in rows) for name in ("turns", "minutes")},
            "method": effect_figures({}, {})["estimate"]["method"],
        },
        "projects": rows,
        "other_mistakes": [mistake for mistake in mistakes if not mistake["recurs_without_remedy"]][:_MOST_LISTED],
        "no_remedy": {"total": len(unsolved), "top": unsolved[:_MOST_LISTED]},
    }


def _row(root: str | None, mistakes: list[dict[str, Any]], effects: dict[str, Any]) -> dict[str, Any]:
    calls = effects["calls"]
    counted = (
        sum(mistake["failures"] for mistake in mistakes),
        *(calls[act]["total"] for act in ("fixed", "stopped", "noted")),
        effects["sessions_briefed"],
        effects["wrong"]["total"],
    )
    return {
        "project": root,
        "counted": dict(zip(_COUNTED, counted, strict=True)),
        "estimate": {name: effects["estimate"][name] for name in ("turns", "minutes")},
    }


def _repeated_mistakes(service: GateService, scope_id: str, root: str | None) -> list[dict[str, Any]]:
    """Grouped together with the global gates, as `gates` has them there."""
    scopes = dict.fromkeys((scope_id, GLOBAL))
    gates = [ScopedGate(scope, gate) for scope in scopes for gate in service.store.gates.all(scope)]
    own = (group[0].gate for group in by_mistake(gates) if group[0].scope == scope_id)
    return [_mistake(gate, root, service.now) for gate in own if _is_repeated(gate)]


def _is_repeated(gate: Gate) -> bool:
    """A command that is only watched may have failed for another reason each time, as part of the work."""
    return gate.evidence.sessions > 1 and (gate.listed or gate.pattern.kind != COMMAND)


def _mistake(gate: Gate, root: str | None, now: float) -> dict[str, Any]:
    evidence = gate.evidence
    has_remedy = gate.correction.knows_fix or gate.correction.author != "default"
    is_recent = evidence.last_seen > now - _RECURS_WITHIN_SECONDS
    return {
        "key": gate.key,
        "project": root,
        "title": gate.pattern.title,
        "failures": evidence.failures,
        "sessions": evidence.sessions,
        "last_seen": iso_time(evidence.last_seen),
        "remedy": gate.correction.text if has_remedy else None,
        "recurs_without_remedy": is_recent and not has_remedy and gate.phase not in ("healed", "disabled"),
    }
