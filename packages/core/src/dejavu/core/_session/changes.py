"""Edits, installs and other changes, after which an old failure may no longer hold."""

from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._patterns.keys import file_name
from dejavu.core._patterns.results import CallResult
from dejavu.core._regex import regex
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step

_FILES_PER_CALL = 50
_BRINGS_SOFTWARE = regex(r"(?:eval|module|ln|(?:ba|z)?sh|\w+ (?:activate|use)|\S+\.(?:sh|ps1))(?: |$)")


def steps_that_ran(result: CallResult) -> list[Step]:
    """Those that may have done their work."""
    if result.script is None:
        return []
    steps = zip(result.script.steps, result.steps, strict=True)
    ran = [step for step, ended in steps if ended in ("worked", "unknown")]
    if result.succeeded or "failed" in result.steps:
        return ran
    # Some step failed, and the last real one is the likeliest.
    return [step for step in ran if step not in result.script.main[-1:]]


def record_changes(context: CallContext, result: CallResult) -> bool:
    """Note what the call changed, for its project and for its session. True if it changed files."""
    steps = steps_that_ran(result)
    written = [path for step in steps for path in step.writes]
    changes = {step.change for step in steps}
    if result.succeeded and context.call.tool in ("edit", "write"):
        written, changes = [context.call.subject], {"edit"}
    for path in written[:_FILES_PER_CALL]:
        context.notebook.mark(context.session_name("wrote", file_name(path)), DAY)
    if changes & {"edit", "install"}:
        context.store.scopes.note_change(context.place.project.id, context.now, install="install" in changes)
    if any(map(_may_change_things_or_shell, steps)):
        context.notebook.put_number(context.session_name("changed"), context.now, DAY)
    if any(step.change == "install" or sets_up_toolchain(step) for step in steps):
        context.notebook.put_number(context.session_name("set up"), context.now, DAY)
    return "edit" in changes


def session_changed_at(context: CallContext) -> float:
    """When this session last ran a step that may have changed something, or 0."""
    return context.notebook.number(context.session_name("changed"))


def session_set_up_at(context: CallContext) -> float:
    """When this session last installed software or set up a toolchain, or 0."""
    return context.notebook.number(context.session_name("set up"))


def _may_change_things_or_shell(step: Step) -> bool:
    if step.role == "setup":
        return bool(step.program) and not (step.usage.has("moves") or step.usage.has("sets-options"))
    return step.may_change_things


def may_bring_software(step: Step) -> bool:
    return step.change == "install" or bool(_BRINGS_SOFTWARE.match(" ".join(step.words[:2])))


def was_written(context: CallContext, step: Step) -> bool:
    """Whether the step names a file that this session wrote, or takes its tasks from one."""
    words = [word for word in step.words[:_FILES_PER_CALL] if word not in step.writes]
    files = (*words, *step.usage.known.task_files)
    return any(context.notebook.has(context.session_name("wrote", file_name(path))) for path in files)
