"""Takes a call's secrets and unknown values out of what its failure leaves behind.

This comes last, after the cause is found and the keys are made, so it changes what is stored and
said, and never which gate a call meets.
"""

from dataclasses import replace

from dejavu.core._lifecycle import events
from dejavu.core._shell import HiddenValues


def without_values_of(command: str, failed: events.Failed) -> events.Failed:
    remove = HiddenValues(command).remove_from
    fault = replace(
        failed.fault,
        error=remove(failed.fault.error),
        needs_program=failed.fault.needs_program and remove(failed.fault.needs_program),
        needs_path=failed.fault.needs_path and remove(failed.fault.needs_path),
        needs_task=failed.fault.needs_task and remove(failed.fault.needs_task),
    )
    return replace(
        failed,
        pattern=replace(failed.pattern, text=remove(failed.pattern.text)),
        fault=fault,
        advice=replace(failed.advice, text=remove(failed.advice.text)),
    )
