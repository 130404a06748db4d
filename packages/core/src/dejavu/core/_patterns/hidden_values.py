"""Takes a call's secrets and unknown values out of what its failure leaves behind.

This comes last, after the cause is found and the keys are made, so it changes what is stored and
said, and never which gate a call meets.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from dejavu.core._lifecycle import events
from dejavu.core._model.gates import Fault
from dejavu.core._secrets import HiddenValues

# One failure counts towards several patterns.
_values_of = lru_cache(maxsize=1)(HiddenValues)


def without_values_of(command: str, failed: events.Failed) -> events.Failed:
    remove = _values_of(command).remove_from
    return structs.replace(
        failed,
        pattern=replace(failed.pattern, text=remove(failed.pattern.text)),
        fault=with_texts_changed(failed.fault, remove),
        advice=replace(failed.advice, text=remove(failed.advice.text)),
    )


def with_texts_changed(fault: Fault, change: Callable[[str], str]) -> Fault:
    return replace(
        fault,
        error=change(fault.error),
        needs_program=fault.needs_program and change(fault.needs_program),
        needs_path=fault.needs_path and change(fault.needs_path),
        needs_task=fault.needs_task and change(fault.needs_task),
    )
