"""Shorthand for asking what a command's output shows."""

from dejavu.core._causes import Failure, output_lines, recognise, suspects
from dejavu.core._shell import parse


def failure(command, output, *, exit_code=1, hidden=False, timed_out=False):
    return Failure("bash", parse(command), output_lines(output), exit_code, timed_out, hidden)


def finding(command, output, **how):
    return recognise(failure(command, output, **how))


def lesson(command, output, **how):
    found = finding(command, output, **how)
    return found and (found.cause, found.subject)


def behind_pipe(command, output):
    return lesson(f"{command} 2>&1 | tail -20", output, exit_code=0, hidden=True)


def foreseen(command):
    return {pair for each in parse(command).steps for pair in suspects(each)}


def assert_recognised(command, output, cause, subject):
    """It is found whether or not a pipe hides the failure, and is not found in a printed log."""
    assert lesson(command, output) == (cause, subject)
    assert behind_pipe(command, output) == (cause, subject)
    assert behind_pipe("less ci.txt", output) is None
