"""A recipe, and what is known about how well it works."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dejavu.core._model.fixes import PROVING_SESSIONS
from dejavu.core._model.gates import Correction, fingerprint
from dejavu.core._model.premises import Premise

RecipeJob = Literal["test", "lint", "types", "format", "build"]
_KEY_PREFIX = "r"
"""No gate's key has this letter, so a key tells which of the two it belongs to."""


@dataclass(frozen=True, slots=True)
class Recipe:
    """A command that tests, lints, type-checks, formats or builds a project."""

    job: RecipeJob
    launcher: tuple[str, ...]
    """The words up to and including the program: `uv run pytest`."""
    arguments: tuple[str, ...] = ()
    """The subcommand, script or tasks, and the flags that matter."""
    operands: tuple[str, ...] = ()
    """What it is run on, such as `./...`. Runs differ in these, so they are no part of the key."""
    folder: str = "."
    """Where it runs, from the project's root. Its other paths count from there."""
    set_ups: tuple[str, ...] = ()
    """The commands that put its toolchain on PATH."""
    variables: tuple[str, ...] = ()
    """`NAME=value` words."""
    shell: str = ""

    @property
    def key(self) -> str:
        parts = (self.shell, self.folder, *self.set_ups, *self.variables, *self.launcher, *self.arguments)
        return _KEY_PREFIX + fingerprint(*parts)[1:]


class Use(NamedTuple):
    """One session in which a recipe worked."""

    session: str
    at: float
    passed: bool
    """False if it only ran tests that failed."""


@dataclass(frozen=True, slots=True)
class LearnedRecipe:
    """A recipe with its evidence."""

    recipe: Recipe
    first_seen: float
    touched_at: float
    """The latest use, or decision of a person. Expiry counts from here."""
    sessions: int = 0
    uses: tuple[Use, ...] = ()
    """The latest."""
    failed_in: tuple[str, ...] = ()
    """The sessions in which it has failed since it last worked."""
    stopped: bool = False
    """Whether it has stopped working."""
    disabled: bool = False
    vouched: bool = False
    """Whether somebody put it in the digest, so that it needs no evidence of its own."""
    correction: Correction | None = None
    """What a person or an agent wrote, which is said in place of the command."""
    premises: tuple[Premise, ...] = ()
    """As they were when it last worked."""
    first_steps: tuple[str, ...] = ()
    """What ran before it in each of its last two sessions, as typed in the project's root."""
    latest_first_steps: tuple[str, ...] = ()
    """The same, of the last session alone."""

    @property
    def key(self) -> str:
        return self.recipe.key

    @property
    def proven(self) -> bool:
        return self.sessions >= PROVING_SESSIONS


def is_recipe_key(key: str) -> bool:
    """Also for the start of one."""
    return bool(re.fullmatch(f"{_KEY_PREFIX}[0-9a-f]*", key.lower()))
