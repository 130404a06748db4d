"""The recipes of the checkout's shared `gates.json`. Until one is trusted, nothing is said of it."""

import functools
from dataclasses import replace
from pathlib import Path

from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._model.fixes import PROVING_SESSIONS
from dejavu.core._model.gates import Correction
from dejavu.core._model.recipes import LearnedRecipe, Recipe
from dejavu.core._recipes import from_command
from dejavu.core._scrub import scrub
from dejavu.core._store.gate_file import read_listing
from dejavu.core._store.shared_fields import MAX_RECIPES, SharedRecipe, recipes_in
from dejavu.core._trust import TrustItem, is_trusted


def recipe_item(entry: SharedRecipe) -> TrustItem:
    return TrustItem("recipe", entry.command, tuple(filter(None, (entry.shell, scrub(entry.correction)))))


def recipe_entries(service: GateService) -> list[tuple[SharedRecipe, Recipe]]:
    """Those that this release could have learned itself, trusted or not."""
    file = service.store.shared_files.in_use
    try:
        return _read(file.path, file.stamp) if file else []
    except (DejavuError, OSError):
        return []


def with_shared_recipes(service: GateService, own: list[LearnedRecipe]) -> list[LearnedRecipe]:
    """These recipes of this machine, and the trusted ones of the file. What has happened here wins."""
    found = {learned.key: learned for learned in own}
    for scope, entry, recipe in _trusted(service):
        learned = service.store.recipes.get(scope, recipe.key) or _unused(recipe, service.now)
        if entry.correction and not learned.correction:
            written = Correction(scrub(entry.correction), "user", knows_fix=True)
            learned = replace(learned, correction=written, vouched=True)
        # It was proven elsewhere, and does not expire while the file has it.
        found[recipe.key] = replace(learned, sessions=max(learned.sessions, PROVING_SESSIONS), touched_at=service.now)
    return list(found.values())


def unused_shared_recipe(service: GateService, key: str) -> LearnedRecipe | None:
    """A record to count against, for a trusted recipe that has never worked on this machine."""
    return next((_unused(recipe, service.now) for _, _, recipe in _trusted(service) if recipe.key == key), None)


def _trusted(service: GateService) -> list[tuple[str, SharedRecipe, Recipe]]:
    if (file := service.store.shared_files.in_use) is None:
        return []
    return [
        (file.scope, entry, recipe)
        for entry, recipe in recipe_entries(service)
        if is_trusted(service.store, service.settings, file.scope, recipe_item(entry))
    ]


def _unused(recipe: Recipe, now: float) -> LearnedRecipe:
    return LearnedRecipe(recipe, first_seen=now, touched_at=now)


@functools.lru_cache(maxsize=16)
def _read(file: Path, stamp: str) -> list[tuple[SharedRecipe, Recipe]]:
    """The stamp is only there for the cache."""
    entries = recipes_in(read_listing(file))[:MAX_RECIPES]
    return [(entry, recipe) for entry in entries if (recipe := from_command(entry.command, entry.shell))]
