"""A call that the host killed because it ran too long in the foreground."""

from dejavu.core._causes.blame import only
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import owner

LINE = "timed out"
"""Stands in for an error line, since the output of a killed call shows none."""


def _recognise(failure: Failure) -> Diagnosis | None:
    if not failure.timed_out or failure.script is None:
        return None
    blamed = only(failure.script.main)
    subject = owner(blamed) if blamed else "a long chain of commands"
    advice = (
        "It outlasts the tool's time limit. Start a server or watcher in the background with its output in a file;"
        " give other work a longer timeout or a smaller part to do, and make sure that it waits for no input."
    )
    return Diagnosis(CAUSE.name, subject, LINE, advice, portable=False, blamed=blamed)


CAUSE = Cause("timeout", _recognise, lacks="time")
