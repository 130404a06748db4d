"""Asks the checkout about what an error says is missing, and tells the agent once."""

from collections.abc import Callable

from dejavu.core import _fixes
from dejavu.core import _messages as messages
from dejavu.core._causes import Diagnosis, Lack, cause_named
from dejavu.core._first_sight import folders, paths, programs
from dejavu.core._first_sight.model import Hint
from dejavu.core._fixes import Located
from dejavu.core._model.calls import Decision
from dejavu.core._patterns.keys import project_path
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.checkout import is_in_project
from dejavu.core._secrets import holds_secret
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import Message, count_message

SOURCE = "checkout"
_TOLD_SECONDS = 600
_MOST_LENGTH = 400


def _for_folder(at: Located, diagnosis: Diagnosis) -> Hint | None:
    return (paths.for_step if at.step.usage.has("moves") else folders.for_project_file)(at, diagnosis)


_FINDERS: dict[Lack | None, Callable[[Located, Diagnosis], Hint | None]] = {
    "path": paths.for_step,
    "program": programs.for_program,
    "module": programs.for_module,
    "task": folders.for_task,
    "folder": _for_folder,
}


def first_sight(context: CallContext, result: CallResult) -> Decision | None:
    diagnosis = result.diagnosis
    if not (diagnosis and context.checkout.workspace and context.settings.speaks):
        return None
    hint = _hint(context, diagnosis)
    # Anybody may have named the files of a checkout.
    if not hint or len(hint.text) > _MOST_LENGTH or not hint.text.isprintable() or holds_secret(hint.text):
        return None
    if not context.notebook.claim(context.name("sighted", hint.text), _TOLD_SECONDS):
        return None
    corrected = _fixes.corrected(context.typed, list(hint.edits)) if hint.edits else None
    count_message(context, Message("noted", SOURCE, ""))
    advice = messages.Advice(diagnosis.cause.replace("-", " "), hint.text, corrected)
    return Decision("note", messages.first_sight(advice), reason="the checkout has the answer")


def _hint(context: CallContext, diagnosis: Diagnosis) -> Hint | None:
    if context.call.tool == "read" and diagnosis.in_line:
        return paths.for_file_tool(context.checkout, project_path(context.call, context.place.worktree))
    finder = _FINDERS.get(cause_named(diagnosis.cause).lacks)
    if not (finder and diagnosis.blamed) or diagnosis.blamed.index >= len(context.typed.steps):
        return None
    at = context.locate(context.typed, context.typed.steps[diagnosis.blamed.index])
    return finder(at, diagnosis) if is_in_project(at.folder) and at.script.parsed else None
