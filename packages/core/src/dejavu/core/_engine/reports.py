"""Joins the reports of one call. A host may send each twice, and the outcome from another folder."""

from dataclasses import replace

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._model.gates import fingerprint
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script
from dejavu.core._store.notebook import StoredNotebook

_HOUR = 3_600
_ECHO_SECONDS = 2


def expect(context: CallContext, call: Call, script: Script | None) -> None:
    """A call is about to run."""
    if call.id is None:
        context.notebook.drop(_report_name(context))
    elif _may_move(script):
        context.notebook.put(_folder_name(call), call.cwd, _HOUR)


def in_first_folder(notebook: StoredNotebook, call: Call, script: Script | None) -> Call:
    """Some hosts report the outcome from the folder that the line's own `cd` led to."""
    if _may_move(script) and (folder := notebook.get(_folder_name(call))):
        return replace(call, cwd=folder)
    return call


def is_first(context: CallContext, outcome: Outcome) -> bool:
    """Whether this outcome has not been reported yet."""
    name = _report_name(context)
    if context.call.id is not None:
        return context.notebook.claim(name, _HOUR if outcome.status == "success" else DAY)
    ending = fingerprint(outcome.status, str(outcome.exit_code))
    if context.notebook.get(name) == ending:
        return False
    context.notebook.put(name, ending, _ECHO_SECONDS)
    return True


def _may_move(script: Script | None) -> bool:
    """The last step can do so too, and so can a script that is sourced."""
    return script is not None and any(step.role == "setup" for step in script.steps)


def _report_name(context: CallContext) -> str:
    return context.name("reported", context.call.id or "", context.call.tool, context.call.subject)


def _folder_name(call: Call) -> str:
    return f"{call.session}\0folder\0{call.id}"
