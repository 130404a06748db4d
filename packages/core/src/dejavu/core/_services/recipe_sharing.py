"""The part of `share` that passes recipes on."""

from dataclasses import dataclass, field

from dejavu.core._digest.recipes import standings
from dejavu.core._edited_files.shared_recipes import recipe_item, with_shared_recipes
from dejavu.core._gates.service import GateService
from dejavu.core._model.recipes import LearnedRecipe
from dejavu.core._project.workspace import Place
from dejavu.core._publishing import SECRET, HeldBack, Review
from dejavu.core._recipes import command_of, from_command
from dejavu.core._secrets import conceal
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
    withdrawn: list[HeldBack] = field(default_factory=list)
    """Those that were shared before, and are not safe to share."""
    held_back: list[HeldBack] = field(default_factory=list)


def share_recipes(
    service: GateService, place: Place, review: Review, listing: Listing
) -> tuple[Listing, RecipeChanges]:
    """Add the recipes that the digest gives, and take out those that were shared from here and no longer hold."""
    store, scope = service.store, place.project.id
    entries = {_key_of(entry): entry for entry in recipes_in(listing)}
    changes = RecipeChanges()
    for key, entry in list(entries.items()):
        reason = review.recipe_entry(entry)
        if reason == SECRET or (reason and store.shared_files.settled_values(scope, key)):
            changes.withdrawn.append(HeldBack("recipe", conceal(entries.pop(key).command), reason))
    own = store.recipes.established(scope)
    standing = standings(service, place, with_shared_recipes(service, own))
    for learned in own:
        key, entry = learned.key, _entry_of(learned, review)
        before = entries.get(key)
        is_from_here = bool(store.shared_files.settled_values(scope, key))
        if before and (learned.disabled or (is_from_here and standing[key] == "stopped")):
            changes.removed.append(entries.pop(key))
        elif standing[key] != "best" or (before and entry.correction in ("", before.correction)):
            continue
        elif reason := review.recipe(learned):
            changes.held_back.append(HeldBack(key, entry.command, reason))
        elif before is None and len(entries) < MAX_RECIPES:
            changes.added.append(entry)
            store.shared_files.settle(scope, key, _SHARED_FROM_HERE)
            entries[key] = entry
        elif before:
            changes.changed.append(entry)
            entries[key] = entry
    accept(store, scope, map(recipe_item, changes.added + changes.changed))
    changes.entries = sorted(entries.values(), key=lambda entry: entry.command)
    if changes.added or changes.changed or changes.removed or changes.withdrawn:
        listing = with_recipes(listing, changes.entries)
    return listing, changes


def _entry_of(learned: LearnedRecipe, review: Review) -> SharedRecipe:
    correction = review.from_root(learned.correction.text) if learned.correction else ""
    return SharedRecipe(command=command_of(learned.recipe), shell=learned.recipe.shell, correction=correction)


def _key_of(entry: SharedRecipe) -> str:
    recipe = from_command(entry.command, entry.shell)
    return recipe.key if recipe else entry.command
