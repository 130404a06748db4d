"""Follows what a step prints to the later steps that use it."""

from dejavu.core._shell.jobs import changes_nothing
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


def _is_harmless(step: Step) -> bool:
    if step.role in ("setup", "inert"):
        return not step.change and step.tool not in ("source", ".")
    return _is_tee(step) or changes_nothing(step)


def _is_tee(step: Step) -> bool:
    return step.tool in ("tee", "tee-object") and len(step.launcher) == 1
