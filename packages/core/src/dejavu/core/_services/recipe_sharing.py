"""The part of `share` that passes recipes on."""

from dataclasses import dataclass, field

from dejavu.core._digest.recipes import standings
from dejavu.core._edited_files.shared_recipes import recipe_item, with_shared_recipes
from dejavu.core._gates.service import GateService
from dejavu.core._model.recipes import LearnedRecipe
from dejavu.core._project.workspace import Place
from dejavu.core._recipes import command_of, from_command
from dejavu.core._scrub import anonymise
from dejavu.core._store.gate_file import Listing
from dejavu.core._store.shared_fields import MAX_RECIPES, SharedRecipe, recipes_in, with_recipes
from dejavu.core._trust import accept

_SHARED_FROM_HERE = "recipe"


@dataclass(slots=True)
class RecipeChanges:
    entries: list[SharedRecipe] = field(default_factory=list)
    """All that the file has afterwards."""
    added: list[SharedRecipe] = field(default_factory=list)
    changed: list[SharedRecipe] = field(default_factory=list)
    removed: list[SharedRecipe] = field(default_factory=list)


def share_recipes(service: GateService, place: Place, listing: Listing) -> tuple[Listing, RecipeChanges]:
    """Add the recipes that the digest gives, and take out those that were shared from here and no longer hold."""
    store, scope = service.store, place.project.id
    entries = {_key_of(entry): entry for entry in recipes_in(listing)}
    changes = RecipeChanges()
    own = store.recipes.established(scope)
    standing = standings(service, place, with_shared_recipes(service, own))
    for learned in own:
        key, entry = learned.key, _entry_of(learned)
        before = entries.get(key)
        is_from_here = bool(store.shared_files.settled_values(scope, key))
        if before and (learned.disabled or (is_from_here and standing[key] == "stopped")):
            changes.removed.append(entries.pop(key))
        elif entry is None or standing[key] != "best":
            continue
        elif before is None and len(entries) < MAX_RECIPES:
            changes.added.append(entry)
            store.shared_files.settle(scope, key, _SHARED_FROM_HERE)
            entries[key] = entry
        elif before and entry.correction not in ("", before.correction):
            changes.changed.append(entry)
            entries[key] = entry
    accept(store, scope, map(recipe_item, changes.added + changes.changed))
    changes.entries = sorted(entries.values(), key=lambda entry: entry.command)
    if changes.added or changes.changed or changes.removed:
        listing = with_recipes(listing, changes.entries)
    return listing, changes


def _entry_of(learned: LearnedRecipe) -> SharedRecipe | None:
    """None for a recipe that would not work, or not be read, on another machine."""
    recipe, command = learned.recipe, command_of(learned.recipe)
    if anonymise(command) != command or from_command(command, recipe.shell) is None:
        return None
    correction = anonymise(learned.correction.text) if learned.correction else ""
    return SharedRecipe(command=command, shell=recipe.shell, correction=correction)


def _key_of(entry: SharedRecipe) -> str:
    recipe = from_command(entry.command, entry.shell)
    return recipe.key if recipe else entry.command
