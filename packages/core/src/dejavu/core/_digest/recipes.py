"""The digest's lines from recipes: the best for each job and part of the project, if it is still true."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal

from dejavu.core._catalogue import VOCABULARY, entry_for, words_in
from dejavu.core._digest.checkout import as_it_is_now, failed_premise_of, runs_risky_script
from dejavu.core._digest.model import Line, Rank
from dejavu.core._edited_files.shared_recipes import with_shared_recipes
from dejavu.core._fixes.edits import spelled
from dejavu.core._gates.service import GateService
from dejavu.core._messages import one_line
from dejavu.core._model.recipes import LearnedRecipe, Recipe, RecipeJob
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.workspace import Place
from dejavu.core._recipes import command_of, is_guessable, part_of
from dejavu.core._recipes.lifecycle import recent_use
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Step
from dejavu.core._store import Scope

Standing = Literal[
    "best", "second best", "guessable", "unproven", "stopped", "file gone", "risky", "expired", "disabled"
]

_CANDIDATES = 40
_MOST_LINES = 8
_USES_IF_VOUCHED = 5
_CORRECTION_LENGTH = 240
_VERBS: dict[RecipeJob, str] = {
    "test": "test",
    "lint": "lint",
    "types": "check types",
    "format": "format",
    "build": "build",
}
# The turns that finding the command takes. The others are often written next to the tests'.
_TURNS: dict[RecipeJob, float] = {"test": 2, "build": 1, "lint": 1, "types": 1, "format": 0.5}


def recipe_lines(context: CallContext) -> Iterator[Line]:
    service, place = context.service, context.place
    judged = _judged(service, place, known_recipes(service, place.project))
    best = (learned for learned, standing in judged if standing == "best")
    return (_line(learned, context.now) for learned in islice(best, _MOST_LINES))


def known_recipes(service: GateService, project: Scope) -> list[LearnedRecipe]:
    """Those that may be worth saying."""
    return with_shared_recipes(service, service.store.recipes.established(project.id, _CANDIDATES))


def standings(service: GateService, place: Place, recipes: list[LearnedRecipe]) -> dict[str, Standing]:
    """Whether each is the best for its job and its part of the project, or why not."""
    return {learned.key: standing for learned, standing in _judged(service, place, recipes)}


def _judged(
    service: GateService, place: Place, recipes: list[LearnedRecipe]
) -> Iterator[tuple[LearnedRecipe, Standing]]:
    """The most used first. One that anybody would guess still competes, and if it wins nothing is said."""
    winners: dict[tuple[str, ...], LearnedRecipe] = {}
    checkout = Checkout(service.workspace, place.worktree)
    latest = min(max((learned.touched_at for learned in recipes), default=0), service.now)
    for stored in sorted(recipes, key=lambda learned: _strength(learned, latest), reverse=True):
        if obstacle := _obstacle(service, place.project, stored):
            yield stored, obstacle
            continue
        classified = as_it_is_now(checkout, stored.recipe)
        learned = _with_job(stored, classified.job if classified.tasks else None)
        contest = (learned.recipe.job, *part_of(learned.recipe))
        if _is_of_one_part(learned.recipe, classified.step) and not learned.vouched:
            yield learned, "guessable"
        elif contest in winners and not learned.vouched:
            yield learned, "second best"
        elif obstacle := _obstacle_in_checkout(checkout, learned):
            yield learned, obstacle
        else:
            is_plain = not learned.first_steps and classified.step.job == learned.recipe.job
            is_known = (is_plain and is_guessable(learned.recipe)) or _is_occasional(learned, winners.values(), latest)
            winners.setdefault(contest, learned)
            yield learned, "guessable" if is_known and not learned.vouched else "best"


def _with_job(learned: LearnedRecipe, job: RecipeJob | None) -> LearnedRecipe:
    """A script's job is that of its body, which may have changed."""
    return replace(learned, recipe=replace(learned.recipe, job=job)) if job else learned


def _is_of_one_part(recipe: Recipe, step: Step) -> bool:
    """`css:build` is not how to build the project."""
    general = VOCABULARY.words("build") | VOCABULARY.words("usual_tasks") | VOCABULARY.words("whole_suite")
    is_named = recipe.job == "build" and step.usage.doing.by_name and bool(step.subcommand)
    return is_named and not general.issuperset(words_in(step.subcommand[-1]))


def _strength(learned: LearnedRecipe, now: float) -> tuple[bool, float, int]:
    """Of two that are used alike, the shorter shows that the other's additions are not needed."""
    return learned.vouched, round(recent_use(learned, now), 1), -len(command_of(learned.recipe))


def _obstacle(service: GateService, project: Scope, learned: LearnedRecipe) -> Standing | None:
    if learned.disabled:
        return "disabled"
    if not learned.vouched and service.has_lapsed(project.id, learned.touched_at, service.settings.ttl_days):
        return "expired"
    if learned.stopped and not learned.correction:
        return "stopped"
    return None if learned.proven or learned.vouched else "unproven"


def _obstacle_in_checkout(checkout: Checkout, learned: LearnedRecipe) -> Standing | None:
    if learned.correction:
        # Its command is not what the agent is told.
        return None
    if runs_risky_script(checkout, learned.recipe):
        return "risky"
    return "file gone" if failed_premise_of(checkout, learned) else None


def _is_occasional(learned: LearnedRecipe, winners: Iterable[LearnedRecipe], now: float) -> bool:
    """Whether it only turns the project's usual command on one part, now and then."""
    usual = [winner for winner in winners if winner.recipe.folder == "." and _start(winner) == _start(learned)]
    return any(recent_use(winner, now) > 2 * recent_use(learned, now) for winner in usual)


def _start(learned: LearnedRecipe) -> tuple[str, ...]:
    recipe = learned.recipe
    return recipe.job, *recipe.set_ups, *recipe.variables, *recipe.launcher


def _line(learned: LearnedRecipe, now: float) -> Line:
    recipe = learned.recipe
    purpose = _purpose(recipe)
    turns = _TURNS[recipe.job] * max(recent_use(learned, now), _USES_IF_VOUCHED if learned.vouched else 0)
    if learned.correction:
        text = one_line(learned.correction.text, _CORRECTION_LENGTH)
        return Line(learned.key, f"{purpose}: {text}", Rank.PROJECT, turns, wordings=((text,),))
    command = ("; " if recipe.shell else " && ").join((*learned.first_steps, command_of(recipe)))
    if _is_only_a_name(recipe) and not learned.first_steps:
        turns /= 2
    return Line(
        learned.key,
        f"{purpose}: `{command}`",
        Rank.PROJECT,
        turns,
        ((*learned.first_steps, *_wording(recipe)),),
        command=command,
    )


def _purpose(recipe: Recipe) -> str:
    purpose = f"To {_VERBS[recipe.job]}"
    if recipe.job == "lint" and any({"fix", "write"} & set(words_in(word)) for word in recipe.arguments):
        purpose += " and fix"
    if recipe.job == "format" and as_it_is_now(Checkout(), recipe).is_harmless:
        purpose = "To check the formatting"
    return f"{purpose}, in PowerShell" if recipe.shell else purpose


def _is_only_a_name(recipe: Recipe) -> bool:
    """Such as `npm run lint:md`, which one look at the project's files would find."""
    return "named-tasks" in entry_for(recipe.launcher[0]).traits and is_guessable(replace(recipe, arguments=()))


def _wording(recipe: Recipe) -> tuple[str, ...]:
    folder = () if recipe.folder == "." else (recipe.folder,)
    return spelled((*recipe.launcher, *recipe.arguments)), *recipe.variables, *recipe.set_ups, *folder
