"""Every cause, in the order in which they are tried."""

from collections.abc import Iterator

from dejavu.core._causes.blame import complaints
from dejavu.core._causes.model import Failure, Finding
from dejavu.core._causes.rules import file_habit, missing_program, unknown_flag
from dejavu.core._shell import Command

SHELL_CAUSES = (
    missing_program.CAUSE,
    unknown_flag.CAUSE,
)


def recognise(failure: Failure) -> Finding | None:
    """The culprit that the output names, if any."""
    if failure.script is None:
        return file_habit.CAUSE.recognise(failure)
    if failure.hidden and not complaints(failure.lines):
        return None
    return next((finding for cause in SHELL_CAUSES if (finding := cause.recognise(failure))), None)


def suspects(command: Command) -> Iterator[tuple[str, str]]:
    """Each (cause, subject) that would make `command` fail for certain, were it true."""
    return ((cause.name, subject) for cause in SHELL_CAUSES for subject in cause.suspects(command))
