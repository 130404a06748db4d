"""A longer time limit, for work that is slow and does end."""

import math

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import FixKind
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step

# Agents pick limits at random, and sessions that differ only in that have found the same thing.
_STEP_MINUTES = 10


def enough_for(step: Step, seconds: float) -> Fix:
    minutes = math.ceil(seconds / 60 / _STEP_MINUTES) * _STEP_MINUTES
    return Fix(KIND.name, compare.plain_work(step), new=(str(minutes),))


KIND = FixKind(
    "time-limit",
    None,
    apply=lambda fix, at: [] if compare.plain_work(at.step) == fix.target else None,
    describe=lambda fix: (
        f"Give `{edits.spelled(fix.target)}` a timeout of {fix.new[0]} minutes: the usual is too short."
    ),
    is_safe=lambda fix: bool(fix.target) and len(fix.new) == 1 and fix.new[0].isdecimal(),
    strength="advice",
    lasts=True,
    outlasts_success=True,
    once=True,
)
