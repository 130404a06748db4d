"""Notices a check that fails in the same way session after session. No gate does, since failing is a check's job."""

from dejavu.core import _messages as messages
from dejavu.core._evidence.counting import values_of
from dejavu.core._fixes.compare import plain_work
from dejavu.core._known_so_far import older_cause, where_to_look
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import Decision
from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.hidden_values import fault_without
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import Message, count_message
from dejavu.core._shell import Step

SOURCE = "check"
_LASTING_SESSIONS = 3
_MOST_SESSIONS = 10
_KEPT_SECONDS = 30 * DAY


def count_checks(context: CallContext, result: CallResult) -> tuple[Step, int] | None:
    """A check that has just had its lasting error in one more session, and in how many it has had it."""
    if result.script is None:
        return None
    found = None
    for step in (result.script.steps[index] for index in result.jobs):
        folder = context.locate(result.script, step).folder
        name = "\0".join(("lasting", context.place.project.id, fingerprint(folder, *plain_work(step))))
        if result.steps[step.index] == "worked" and context.notebook.has(name):
            context.notebook.drop(name)
        elif result.failing == (step.index,) and _may_last(result, step):
            error_id, *sessions = (context.notebook.get(name) or "-").split()
            sessions = sessions if error_id == result.fault.error_id else []
            if context.session not in sessions:
                sessions = [*sessions, context.session][-_MOST_SESSIONS:]
                context.notebook.put(name, " ".join((result.fault.error_id, *sessions)), _KEPT_SECONDS)
                found = (step, len(sessions)) if len(sessions) >= _LASTING_SESSIONS else None
    return found


def _may_last(result: CallResult, step: Step) -> bool:
    """Every session makes the same slips of style anew, and a known cause has its gate."""
    is_style = result.jobs[step.index] in ("lint", "format") and result.found_faults
    return bool(result.error) and not (is_style or result.cause)


def lasting_note(context: CallContext, result: CallResult, step: Step, sessions: int) -> Decision | None:
    values = values_of(context, result)
    fault = fault_without(values, result.fault)
    correction = f"{older_cause(step, sessions)} {where_to_look(step, fault)}".strip()
    if not (context.settings.speaks and values.may_keep(correction)):
        return None
    count_message(context, Message("noted", SOURCE, ""))
    evidence = f"It has not passed since.{messages.quoted_error(fault.error)}"
    advice = messages.Advice("a check that keeps failing", correction, evidence=evidence)
    return Decision("note", messages.note(advice), reason="it has failed in the same way in several sessions")
