"""Holds a recipe against the checkout as it is now."""

from dejavu.core._fixes.edits import spelled
from dejavu.core._model.recipes import Recipe
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.classify import Classified, classify
from dejavu.core._recipes import files_of
from dejavu.core._shell import parse


def names_what_is_gone(checkout: Checkout, recipe: Recipe) -> bool:
    return any(checkout.exists(path) is False for path in files_of(recipe)) or _script_is_gone(checkout, recipe)


def runs_risky_script(checkout: Checkout, recipe: Recipe) -> bool:
    classified = _classified(checkout, recipe)
    return bool(classified.tasks and why_barred(classified))


def _classified(checkout: Checkout, recipe: Recipe) -> Classified:
    return classify(parse(spelled((*recipe.launcher, *recipe.arguments))).steps[0], checkout, recipe.folder)


def _script_is_gone(checkout: Checkout, recipe: Recipe) -> bool:
    """Whether the package's scripts lack the one that `npm run NAME` asks for."""
    classified = _classified(checkout, recipe)
    if classified.tasks or classified.step.usage.entry.runs != "package-script" or recipe.arguments[0] != "run":
        return False
    return "scripts" in checkout.table(f"{recipe.folder}/package.json") and not classified.step.usage.given.flags
