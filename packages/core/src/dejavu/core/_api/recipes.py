"""The public class that lists and steers a project's recipes."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Literal

from dejavu.core._api.access import Access, correction_from
from dejavu.core._api.project import ProjectGates
from dejavu.core._api.values import RecipeInfo
from dejavu.core._digest.checkout import failed_premise_of
from dejavu.core._digest.recipes import Standing, known_recipes, standings
from dejavu.core._errors import DejavuError
from dejavu.core._model.recipes import LearnedRecipe
from dejavu.core._program import program_name
from dejavu.core._project.checkout import Checkout
from dejavu.core._recipes import command_of
from dejavu.core._store.scrubbing import scrub_correction

_SHORTEST_PREFIX = 2
_MOST_KEYS_NAMED = 8


class Recipes:
    """The commands that test, lint, type-check, format and build the project that holds the folder `project`.

    It takes its arguments and its keys, and raises its errors, as `Gates` does.
    """

    def __init__(self, project: str | os.PathLike[str] = ".", *, home: str | os.PathLike[str] | None = None) -> None:
        self._access = Access.of(project, home)

    def list(self, *, all: bool = False) -> tuple[RecipeInfo, ...]:
        """The best for each job and part of the project. `all` adds the others, after those."""
        with self._open() as recipes:
            found = [info for info in recipes.infos() if all or info.status == "best"]
        return tuple(sorted(found, key=lambda info: (info.status != "best", -info.sessions)))

    def get(self, key: str) -> RecipeInfo:
        """One recipe."""
        with self._open() as recipes:
            return recipes.info(recipes.resolve(key))

    def correct(self, key: str, text: str, *, author: Literal["user", "agent"] = "user") -> RecipeInfo:
        """Write what the digest says in place of the command. An agent's text never replaces a person's."""
        correction = correction_from(scrub_correction("", text), author)
        with self._open(write=True) as recipes:
            learned = recipes.resolve(key)
            if author == "agent" and learned.correction and learned.correction.author == "user":
                raise DejavuError(f"A person wrote the correction of {learned.key}, so it stays. Tell them your fix.")
            vouched = learned.vouched or author == "user"
            return recipes.save(replace(learned, correction=correction, vouched=vouched), "corrected", author)

    def enforce(self, key: str) -> RecipeInfo:
        """Put a recipe in the digest. It may be disabled, unproven, or one that an agent could guess."""
        with self._open(write=True) as recipes:
            learned = replace(recipes.resolve(key), vouched=True, disabled=False, stopped=False, failed_in=())
            return recipes.save(learned, "enforced")

    def disable(self, key: str) -> RecipeInfo:
        """Keep a recipe out of the digest until it is enforced again."""
        with self._open(write=True) as recipes:
            return recipes.save(replace(recipes.resolve(key), disabled=True), "disabled")

    def forget(self, key: str) -> RecipeInfo:
        """Erase a recipe and its evidence, and return it as it last was. It can be learned again."""
        with self._open(write=True) as recipes:
            return recipes.forget(recipes.resolve(key))

    @contextlib.contextmanager
    def _open(self, *, write: bool = False) -> Iterator["_ProjectRecipes"]:
        with self._access.open(write=write) as project:
            yield _ProjectRecipes(project, self._access.folder)


class _ProjectRecipes:
    """One project's recipes, open in a store transaction."""

    def __init__(self, project: ProjectGates, folder: str) -> None:
        self._service = project.service
        self._table = project.service.store.recipes
        self._place = project.service.workspace.locate(folder)
        self._scope = project.project.id

    def infos(self) -> list[RecipeInfo]:
        recipes = self._all()
        checkout = Checkout(self._service.workspace, self._place.worktree)
        found = standings(self._service, self._place, recipes)
        return [_info(learned, found[learned.key], checkout) for learned in recipes]

    def info(self, learned: LearnedRecipe) -> RecipeInfo:
        return next(info for info in self.infos() if info.key == learned.key)

    def resolve(self, prefix: str) -> LearnedRecipe:
        if len(prefix) < _SHORTEST_PREFIX:
            raise DejavuError(f"Give at least {_SHORTEST_PREFIX} characters of a key.")
        found = [learned for learned in self._all() if learned.key.startswith(prefix.lower())]
        if not found:
            listing = f"`{program_name()} recipes --all` lists them."
            raise DejavuError(f"No recipe of this project has a key that starts with {prefix!r}. {listing}")
        if len(found) > 1:
            named = ", ".join(sorted(learned.key for learned in found)[:_MOST_KEYS_NAMED])
            raise DejavuError(f"{prefix!r} could be any of {named}. Give more of the key.")
        return found[0]

    def save(self, learned: LearnedRecipe, event: str, by: str = "user") -> RecipeInfo:
        self._table.put(self._scope, replace(learned, touched_at=self._service.now))
        self._log(event, learned, by)
        return self.info(learned)

    def forget(self, learned: LearnedRecipe) -> RecipeInfo:
        info = self.info(learned)
        self._table.delete(self._scope, learned.key)
        self._log("forgotten", learned, "user")
        return info

    def _all(self) -> list[LearnedRecipe]:
        recipes = self._table.all(self._scope) + known_recipes(self._service, self._place.project)
        return list({learned.key: learned for learned in recipes}.values())

    def _log(self, event: str, learned: LearnedRecipe, by: str) -> None:
        command = command_of(learned.recipe)
        self._service.store.log(event, self._service.now, key=learned.key, scope=self._scope, pattern=command, by=by)


def _info(learned: LearnedRecipe, standing: Standing, checkout: Checkout) -> RecipeInfo:
    correction = learned.correction
    first_steps = learned.first_steps if learned.proven else learned.latest_first_steps
    return RecipeInfo(
        key=learned.key,
        job=learned.recipe.job,
        command=command_of(learned.recipe),
        whole_command=("; " if learned.recipe.shell else " && ").join((*first_steps, command_of(learned.recipe))),
        folder=learned.recipe.folder,
        status=standing,
        failed_premise=failed_premise_of(checkout, learned),
        correction=correction.text if correction else "",
        author=correction.author if correction else "learned",
        sessions=learned.sessions,
        first_seen=datetime.fromtimestamp(learned.first_seen, UTC),
        last_worked=datetime.fromtimestamp(learned.uses[-1].at, UTC) if learned.uses else None,
    )
