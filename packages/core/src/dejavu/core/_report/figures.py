"""The report's figures, as they appear in `--json`."""

from collections import Counter
from typing import Any, get_args

from dejavu.core._api.notes import ProjectNotes
from dejavu.core._api.project import ProjectGates
from dejavu.core._edited_files.rule_files import all_rules
from dejavu.core._gates.mistakes import by_mistake
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.calls import Tool
from dejavu.core._model.gates import STATUSES
from dejavu.core._report.effects import effect_figures, fixable_calls
from dejavu.core._report.rates import VERDICTS, compare_rates
from dejavu.core._store.event_log import iso_time
from dejavu.core._store.gates import ScopedGate

_TOP_PATTERNS = 10


def gather(project: ProjectGates, folder: str) -> dict[str, Any]:
    """`folder` is in the checkout whose rules are named."""
    service, everything = project.service, project.gates()
    mistakes = (group[0] for group in by_mistake(everything))
    failing = sorted((scoped for scoped in mistakes if scoped.gate.evidence.failures), key=_failures, reverse=True)
    statuses = Counter(status_of(scoped.gate) for scoped in everything)
    tools = Counter(scoped.gate.pattern.tool for scoped in everything)
    promoted = [scoped for scoped in everything if scoped.gate.record.promoted_at is not None]
    gates = [project.info(scoped).as_dict() | compare_rates(service.store, scoped) for scoped in promoted]
    titles = {scoped.gate.key: scoped.gate.pattern.title for scoped in everything}
    titles |= {rule.key: rule.title for _, rule in all_rules(service, service.workspace.locate(folder))}
    notes = ProjectNotes(project, folder)
    counts = service.store.effects.counts(project.project.id)
    return {
        "generated_at": iso_time(service.now),
        "project": project.project.root,
        "mode": service.settings.mode,
        **effect_figures(counts, titles),
        "autofix": {"on": service.settings.autofix, "would_have_fixed": fixable_calls(counts)},
        "notes": dict(Counter(note.status for note in map(notes.info, notes.all()))),
        "by_status": {status: statuses[status] for status in reversed(STATUSES)},
        "by_tool": dict.fromkeys(get_args(Tool), 0) | tools,
        "totals": {
            name: sum(getattr(scoped.gate.record, name) for scoped in everything)
            for name in ("reminders", "blocks", "notes", "overrides")
        },
        "verdicts": {verdict: sum(gate["verdict"] == verdict for gate in gates) for verdict in VERDICTS},
        "top_patterns": [project.info(scoped).as_dict() for scoped in failing[:_TOP_PATTERNS]],
        "gates": gates,
    }


def _failures(scoped: ScopedGate) -> tuple[int, bool]:
    return scoped.gate.evidence.failures, scoped.gate.listed
