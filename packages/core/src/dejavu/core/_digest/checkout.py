"""Holds a recipe against the checkout as it is now."""

from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.kinds.remedy import premises_of_running
from dejavu.core._model.premises import Premise
from dejavu.core._model.recipes import LearnedRecipe, Recipe
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.classify import Classified, classify
from dejavu.core._project.premises import YES, broken_premise
from dejavu.core._recipes import files_of
from dejavu.core._shell import parse


def failed_premise_of(checkout: Checkout, learned: LearnedRecipe) -> str | None:
    recipe = learned.recipe
    files = (Premise("path", path, YES, ".") for path in files_of(recipe))
    command = Premise("command", _step_of(recipe), folder=recipe.folder)
    return broken_premise(checkout, (*files, command, *premises_of_running(learned.first_steps), *learned.premises))


def runs_risky_script(checkout: Checkout, recipe: Recipe) -> bool:
    classified = as_it_is_now(checkout, recipe)
    return bool(classified.tasks and why_barred(classified))


def as_it_is_now(checkout: Checkout, recipe: Recipe) -> Classified:
    return classify(parse(_step_of(recipe)).steps[0], checkout, recipe.folder)


def _step_of(recipe: Recipe) -> str:
    return spelled((*recipe.launcher, *recipe.arguments))
