"""Takes a call's secrets and doubtful values out of what its failure leaves behind.

This comes last, after the cause is found and the keys are made, so it changes what is stored and
said, and never which gate a call meets.
"""

import shlex
from dataclasses import replace

from dejavu.core._causes import cause_named
from dejavu.core._model.gates import Fault, Pattern
from dejavu.core._model.premises import Premise
from dejavu.core._project.vouching import Values
from dejavu.core._shell.masks import MASK


def as_line(tool: str, subject: str) -> str:
    """A command with the call's values. A search tool's pattern is as doubtful as that of `grep`."""
    return {"bash": subject, "grep": shlex.join(("grep", "--", subject))}.get(tool, "")


def fault_without(values: Values, fault: Fault) -> Fault:
    return replace(
        fault,
        error=values.remove_from_output(fault.error),
        needs_program=fault.needs_program and values.remove_from(fault.needs_program),
        needs_path=fault.needs_path and values.remove_from(fault.needs_path),
        needs_task=fault.needs_task and values.remove_from(fault.needs_task),
        premises=premises_without(values, fault.premises),
    )


def premises_without(values: Values, premises: tuple[Premise, ...]) -> tuple[Premise, ...]:
    """A script's body is the same without its operand, which would be read as a redirection if it were masked."""
    return tuple(
        each if values.may_keep(each.subject) else each._replace(subject=_unmasked(values, each.subject))
        for each in premises
    )


def _unmasked(values: Values, command: str) -> str:
    return MASK.sub("", values.remove_from(command)).strip()


def pattern_without(values: Values, pattern: Pattern) -> Pattern:
    is_output = cause_named(pattern.kind).quotes_error
    return replace(pattern, text=(values.remove_from_output if is_output else values.remove_from)(pattern.text))
