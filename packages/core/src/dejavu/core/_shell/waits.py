"""The ways in which a step can wait for somebody who is not there."""

from collections.abc import Iterator

from dejavu.core._catalogue.schema import Wait, WaitsFor
from dejavu.core._shell.model import Step

PAGER: WaitsFor = "a pager"
EDITOR: WaitsFor = "an editor"
WATCHER: WaitsFor = "changes to files"
READER: WaitsFor = "somebody to read its report"


def waits_of(step: Step) -> Iterator[Wait]:
    """The ways in which this very step can still wait."""
    typed = f" {' '.join((*step.assignments, *step.written))} "
    for wait in step.usage.entry.waits:
        # The `run` of a wrapper is no switch.
        is_switched_off = any(
            switch in step.arguments if switch.isalpha() else f" {switch} " in typed for switch in wait.switches
        )
        if not is_switched_off and _can_wait(wait, step):
            yield wait


def is_quick(step: Step) -> bool:
    """Whether the step's own work takes a moment, so that it can only run out of time by waiting."""
    if step.role != "main":
        return True
    return step.usage.has("quick") and step.usage.given.flags.isdisjoint(step.usage.entry.slow_with)


def _can_wait(wait: Wait, step: Step) -> bool:
    flags = step.usage.given.flags
    if not wait.unless.isdisjoint(flags) or (wait.only_with and wait.only_with.isdisjoint(flags)):
        return False
    if wait.on == PAGER:
        return not (step.piped or step.substituted or step.writes)
    # A package manager waits only where its script starts a test runner.
    is_own_runner = step.usage.entry.task_table and not step.usage.entry.runs and step.usage.given.is_listed
    return wait.on == EDITOR or (step.job == "test" and not is_own_runner)
