"""How a recipe's evidence changes as it is used, and what that evidence is worth."""

from dataclasses import replace
from typing import NamedTuple

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.recipes import LearnedRecipe, Recipe, Use
from dejavu.core._recipes.arguments import PLACEHOLDERS

_LATEST_USES = 12
_FAILING_SESSIONS = 2
_HALF_LIFE = 30 * DAY


class FirstSteps(NamedTuple):
    """What a session ran before some work."""

    commands: tuple[str, ...] = ()
    were_needed: bool = False
    """Whether the work could not start without them."""


def worked(known: LearnedRecipe | None, recipe: Recipe, use: Use, first: FirstSteps) -> LearnedRecipe:
    """Equal to `known` when a session only repeats itself, so that most runs cost no write."""
    first_steps = first.commands
    if known is None:
        return LearnedRecipe(recipe, use.at, use.at, sessions=1, uses=(use,), latest_first_steps=first_steps)
    if _generality(recipe) < _generality(known.recipe):
        recipe = known.recipe
    earlier = next((each for each in known.uses if each.session == use.session), None)
    if earlier and use.at - earlier.at < DAY:
        use = earlier._replace(passed=earlier.passed or use.passed)
    uses = sorted((*(each for each in known.uses if each is not earlier), use), key=lambda each: each.at)
    proven = known.first_steps
    # Later in a session, what ran first at its start is still in effect.
    if first.were_needed and first_steps:
        proven = first_steps
    elif earlier is None:
        proven = tuple(step for step in first_steps if step in known.latest_first_steps)
    return replace(
        known,
        recipe=recipe,
        first_seen=min(known.first_seen, use.at),
        touched_at=max(known.touched_at, use.at),
        sessions=known.sessions + (earlier is None),
        uses=tuple(uses[-_LATEST_USES:]),
        failed_in=(),
        stopped=known.stopped and not use.passed,
        first_steps=proven,
        latest_first_steps=first_steps if earlier is None else first_steps or known.latest_first_steps,
    )


def failed(known: LearnedRecipe, session: str, *, could_not_start: bool) -> LearnedRecipe:
    """A build that fails may be doing its job, so that counts only once a second session has no success either."""
    failed_in = tuple(dict.fromkeys((*known.failed_in, session)))[-_FAILING_SESSIONS:]
    stopped = known.stopped or could_not_start or len(failed_in) == _FAILING_SESSIONS
    return replace(known, failed_in=failed_in, stopped=stopped)


def recent_use(known: LearnedRecipe, now: float) -> float:
    """How many sessions have used it lately. One in which its tests never passed counts half."""
    return sum(faded(1 if use.passed else 0.5, now - use.at) for use in known.uses)


def faded(amount: float, age: float) -> float:
    return float(amount * 0.5 ** (max(age, 0) / _HALF_LIFE))


def _generality(recipe: Recipe) -> int:
    """`./...` takes in more than `.` or no operand, and those more than `tests`."""
    if not PLACEHOLDERS.isdisjoint(recipe.operands):
        return 0
    if recipe.operands in ((), (".",)):
        return 2
    return 3 if recipe.operands[0].endswith("...") else 1
