"""What is remembered of the guards' denials: a session's retry runs, and a step that then returns is left alone."""

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.checkout import folder_of
from dejavu.core._project.servers import awaited_steps
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step

_RETURNED_SECONDS = 30 * DAY


def guard_key(context: CallContext, step: Step) -> str:
    folder = folder_of(context.call.cwd, context.place.worktree)
    return fingerprint("guard", step.signature.text, folder, step.directory)


def mark_guarded(context: CallContext, key: str) -> None:
    context.notebook.put(context.name("guarded"), " ".join((*_guarded_keys(context), key)), DAY)


def was_guarded(context: CallContext, key: str) -> bool:
    return key in _guarded_keys(context)


def has_returned(context: CallContext, key: str) -> bool:
    return context.notebook.has(_returned_name(context, key))


def record_returns(context: CallContext, result: CallResult) -> None:
    """A guard is wrong about a step that it denied and that has now ended well in the foreground."""
    script, call = result.script, context.call
    if not (script and result.succeeded) or call.background or not (keys := _guarded_keys(context)):
        return
    for step in awaited_steps(script):
        key = guard_key(context, step)
        if key in keys and result.steps[step.index] == "worked":
            context.notebook.mark(_returned_name(context, key), _RETURNED_SECONDS)


def _guarded_keys(context: CallContext) -> list[str]:
    return (context.notebook.get(context.name("guarded")) or "").split()


def _returned_name(context: CallContext, key: str) -> str:
    return f"returned\0{context.place.project.id}\0{key}"
