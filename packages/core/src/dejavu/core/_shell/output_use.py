"""Follows what a step prints, and its exit status, to the later steps that use them."""

from dejavu.core._catalogue import HARMLESS
from dejavu.core._shell.model import Script, Step

_MOST_FOLLOWED = 40


def may_feed_a_change(script: Script, step: Step) -> bool:
    """Whether the step's output may decide what a later step changes, as in `ls | xargs rm`. In doubt, it may."""
    if len(script.steps) - step.index > _MOST_FOLLOWED:
        return True
    later = script.steps[step.index + 1 :]
    readers = [each for each in later if each.reads_pipe]
    # From a variable or a substitution, it can reach any step.
    if step.substituted or any(each.tool == "read" for each in readers):
        return not all(map(_is_harmless, later))
    files = [path for each in (step, *readers) for path in (each.arguments if _is_tee(each) else each.writes)]
    users = (each for each in later if each.reads_pipe or any(path in each.source for path in files))
    return not all(map(_is_harmless, users))


def is_condition_of_a_change(script: Script, step: Step) -> bool:
    """Whether the step is a read that must work for a later step to change things, as in `ls a && rm b`."""
    if not step.reads:
        return False
    waiting = {step.index}
    for each in script.steps[step.index + 1 : step.index + _MOST_FOLLOWED]:
        if each.requires in waiting:
            waiting.add(each.index)
    return not all(_is_harmless(script.steps[index]) for index in waiting)


def _is_harmless(step: Step) -> bool:
    return _is_tee(step) or step.effect in HARMLESS


def _is_tee(step: Step) -> bool:
    return step.usage.has("filter") and step.usage.entry.writes in ("every", "first") and len(step.launcher) == 1
