"""Takes a call's secrets and doubtful values out of what its failure leaves behind.

This comes last, after the cause is found and the keys are made, so it changes what is stored and
said, and never which gate a call meets.
"""

from dataclasses import replace

from dejavu.core._causes import cause_named
from dejavu.core._model.gates import Fault, Pattern
from dejavu.core._project.vouching import Values


def fault_without(values: Values, fault: Fault) -> Fault:
    return replace(
        fault,
        error=values.remove_from_output(fault.error),
        needs_program=fault.needs_program and values.remove_from(fault.needs_program),
        needs_path=fault.needs_path and values.remove_from(fault.needs_path),
        needs_task=fault.needs_task and values.remove_from(fault.needs_task),
    )


def pattern_without(values: Values, pattern: Pattern) -> Pattern:
    is_output = cause_named(pattern.kind).quotes_error
    return replace(pattern, text=(values.remove_from_output if is_output else values.remove_from)(pattern.text))
