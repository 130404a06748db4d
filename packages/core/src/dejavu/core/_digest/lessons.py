"""The digest's lines from gates: each fix that is still true, and what people have written."""

from collections.abc import Iterator

from dejavu.core._digest.model import Line, Rank
from dejavu.core._gates import messages
from dejavu.core._gates.changes import cause_is_gone
from dejavu.core._gates.context import CallContext
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.fixes import ANY_FOLDER
from dejavu.core._model.gates import Gate
from dejavu.core._shell import known

_CANDIDATES = 60
_LENGTH = 240


def lesson_lines(context: CallContext) -> Iterator[Line]:
    project = context.place.project
    stored = context.service.listed(project, _CANDIDATES) + context.service.with_active_fix(project, _CANDIDATES)
    gates = [scoped.gate for scoped in stored if not context.service.is_due(scoped)]
    fixed = {mistake for gate in gates if gate.fix for mistake in gate.fix.mistakes}
    for gate in gates:
        is_superseded = gate.correction.author == "default" and gate.key in fixed
        if not is_superseded and _is_lesson(context, gate):
            yield Line(gate.key, _text(gate), _rank(gate), gate.evidence.sessions)


def _is_lesson(context: CallContext, gate: Gate) -> bool:
    if gate.phase not in ("active", "taught") or not gate.trusted or gate.round.streak or not gate.correction.text:
        return False
    local = context.store.gates.get(context.place.project.id, gate.key)
    if local and local.phase == "disabled":
        return False
    tools = [word for word in gate.pattern.text.split() if word in known.TASK_FILES]
    return not cause_is_gone(context.workspace, gate.evidence.fault, context.place.worktree, tools)


def _text(gate: Gate) -> str:
    correction = messages.correction_of(gate, _LENGTH)
    if not (gate.fix and gate.correction.author == "learned"):
        return f"{messages.title(gate, 80)}: {correction}"
    folders = gate.fix.folders
    if not folders or {".", ANY_FOLDER} & set(folders):
        return correction
    return f"In `{folders[-1]}`: {correction}"


def _rank(gate: Gate) -> Rank:
    if gate.fix:
        return Rank.MACHINE if gate.fix.about_machine else Rank.PROJECT
    if gate.pattern.tool in FILE_TOOLS and gate.correction.author == "default":
        return Rank.HABIT
    return Rank.MACHINE if gate.pattern.portable else Rank.PROJECT
