"""Every cause, in the order in which they are tried: the more a cause can say about an error, the earlier."""

from collections.abc import Iterator
from dataclasses import replace

from dejavu.core._causes.blame import MOST_STEPS
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.output import without_warnings
from dejavu.core._causes.rules import (
    extra_argument,
    file_habit,
    foreground_server,
    hook_refusal,
    managed_environment,
    missing_module,
    missing_path,
    missing_program,
    missing_task,
    nothing_to_remove,
    permission,
    repeated_error,
    shell_dialect,
    shell_syntax,
    timeout,
    unknown_field,
    unknown_flag,
    unknown_revision,
    unknown_subcommand,
    unmatched_glob,
    wrong_directory,
)
from dejavu.core._causes.wording import complaints
from dejavu.core._shell import Step

SHELL_CAUSES = (
    foreground_server.CAUSE,
    timeout.CAUSE,
    hook_refusal.WITH_DEMAND,
    shell_dialect.CAUSE,
    unmatched_glob.CAUSE,
    shell_syntax.CAUSE,
    missing_program.CAUSE,
    managed_environment.CAUSE,
    missing_module.CAUSE,
    missing_task.CAUSE,
    unknown_field.CAUSE,
    unknown_flag.CAUSE,
    unknown_subcommand.CAUSE,
    extra_argument.CAUSE,
    wrong_directory.CAUSE,
    permission.CAUSE,
    unknown_revision.CAUSE,
    nothing_to_remove.CAUSE,
    missing_path.CAUSE,
    hook_refusal.CAUSE,
    repeated_error.CAUSE,
)
_BY_NAME = {cause.name: cause for cause in (*SHELL_CAUSES, file_habit.CAUSE)}
_SUSPECTS = tuple((cause.name, cause.suspects) for cause in SHELL_CAUSES if cause.suspects)
_NO_CAUSE = Cause("", lambda _failure: None)


def cause_named(name: str) -> Cause:
    """One with no properties, for a name that is no cause's."""
    return _BY_NAME.get(name, _NO_CAUSE)


def recognise(failure: Failure) -> Diagnosis | None:
    """What the output says is wrong, if any cause knows it."""
    if failure.script is None:
        return file_habit.CAUSE.recognise(failure)
    failure = replace(failure, lines=without_warnings(failure.lines))
    if failure.hidden and not complaints(failure.lines):
        return None
    return next((diagnosis for cause in SHELL_CAUSES if (diagnosis := cause.recognise(failure))), None)


def suspects(step: Step) -> Iterator[tuple[str, str]]:
    """Each (cause, subject) that would make `command` fail for certain, were it true."""
    if step.index < MOST_STEPS:
        yield from ((name, subject) for name, subjects_of in _SUSPECTS for subject in subjects_of(step))
