"""A project's own server, which no table knows, that ran out of time after saying that it serves."""

from dejavu.core._causes.hangs import hung_step, shows_server
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import owner
from dejavu.core._causes.rules.timeout import LINE, NEVER_RETURNS
from dejavu.core._shell import Step
from dejavu.core._shell.endless import is_limited


def _recognise(failure: Failure) -> Diagnosis | None:
    if not failure.timed_out or failure.script is None:
        return None
    step = hung_step(failure.script, failure.lines)
    if step and _suspects(step) and shows_server(step, failure.lines):
        return Diagnosis(CAUSE.name, owner(step), LINE, NEVER_RETURNS, blamed=step)
    return None


def _suspects(step: Step) -> list[str]:
    """Only a plain start is sure to be the same again: with an argument, it may do something that ends."""
    if step.role != "main" or step.diagnostic or step.change or step.background or step.piped or is_limited(step):
        return []
    name = owner(step)
    has_arguments = len([word for word in step.words if word != "."]) > len(name.split())
    return [] if has_arguments else [name]


CAUSE = Cause("foreground-server", _recognise, _suspects, lacks="time")
