"""Edits and installs, after which an old failure may no longer hold."""

from dejavu.core._gates.context import CallContext
from dejavu.core._gates.patterns import file_name
from dejavu.core._gates.results import CallResult
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._shell import Change, Step, known

_FILES_PER_CALL = 50


def record_changes(context: CallContext, result: CallResult) -> Change | None:
    """Note what the call changed, and return the greater kind."""
    kinds: set[Change | None]
    if result.script:
        steps = result.script.steps
        if not result.succeeded:
            # The steps before the last real command are likely to have run.
            last = result.script.main[-1:]
            steps = steps[: steps.index(last[0])] if last else ()
        kinds = {step.change for step in steps}
        written = [path for step in steps for path in step.writes]
    elif result.succeeded and context.call.tool in ("edit", "write"):
        kinds, written = {"edit"}, [context.call.subject]
    else:
        return None
    for path in written[:_FILES_PER_CALL]:
        context.notebook.put(context.name("wrote", file_name(path)), "yes", DAY)
    change: Change | None = "install" if "install" in kinds else "edit" if "edit" in kinds else None
    if change:
        context.service.store.scopes.note_change(
            context.place.project.id, context.service.now, install=change == "install"
        )
    return change


def was_written(context: CallContext, step: Step) -> bool:
    """Whether the command names a file that this session wrote, or takes its tasks from one."""
    words = [word for word in step.words[:_FILES_PER_CALL] if word not in step.writes]
    files = (*words, *known.TASK_FILES.get(step.tool, ()))
    return any(context.notebook.get(context.name("wrote", file_name(path))) for path in files)
