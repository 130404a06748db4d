"""A call that ran out of time in the foreground, whether it was slow or waited for somebody."""

from collections.abc import Sequence

from dejavu.core._causes.hangs import has_finished, hung_step, shown_wait, shows_server
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import owner
from dejavu.core._shell import Step
from dejavu.core._shell.endless import endless

LINE = "timed out"
"""Stands in for an error line, since the output of a killed call shows none."""
NEVER_RETURNS = "It goes on until it is stopped. Run it in the background, with its output in a file."
_GOES_ON = "Its work had ended, and it then went on serving or waiting. Look for the switch that makes it exit."
_IS_SLOW = "It can take longer than the tool's time limit. Give the call a longer timeout."


def _recognise(failure: Failure) -> Diagnosis | None:
    if not failure.timed_out or failure.script is None:
        return None
    if not (step := hung_step(failure.script, failure.lines)):
        return Diagnosis(CAUSE.name, "a long chain of commands", LINE)
    waited = bool(shown_wait(step, failure.lines)) or has_finished(failure.lines)
    return Diagnosis(CAUSE.name, owner(step), LINE, _advice(step, failure.lines), blamed=step, waited=waited)


def _advice(step: Step, lines: Sequence[str]) -> str:
    """A step that waits gets its switch as a fix. Of a search or a script that is slow, nothing is known."""
    if shown_wait(step, lines):
        return ""
    if has_finished(lines):
        return _GOES_ON
    if endless(step) or shows_server(step, lines):
        return NEVER_RETURNS
    is_long_work = step.change == "install" or step.job is not None
    return _IS_SLOW if is_long_work else ""


CAUSE = Cause("timeout", _recognise, lacks="time")
