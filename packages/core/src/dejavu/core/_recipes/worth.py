"""Whether a recipe is worth saying, and which other recipes do the same work."""

import posixpath
import re
from itertools import pairwise
from typing import NamedTuple

from dejavu.core._catalogue import VOCABULARY, Usage, entry_for, usage_of
from dejavu.core._fixes.compare import flag_name, is_flag, without_run
from dejavu.core._model.recipes import Recipe


def is_guessable(recipe: Recipe) -> bool:
    """Whether an agent that knows the language would type it unaided, as it would `cargo test`."""
    if recipe.folder != "." or recipe.set_ups or recipe.variables:
        return False
    if any(re.search(r"\w/\w", operand) for operand in recipe.operands):
        return False
    entry = _usage_of(recipe).entry
    if "unusual" in entry.traits or not VOCABULARY.pattern("usual_launcher").fullmatch(" ".join(recipe.launcher)):
        return False
    if re.fullmatch(r"python3\.\d+", recipe.launcher[0]):
        return False
    usual_values = entry.usual_flags
    usual = VOCABULARY.words("usual_tasks") | entry_for("*").usual_flags | usual_values
    if "tsconfig.json" in recipe.arguments:
        usual |= {"tsconfig.json", "-p"}
    return all(
        previous in usual_values or (flag_name(word) if is_flag(word) else word) in usual
        for previous, word in pairwise(("", *recipe.arguments))
    )


def part_of(recipe: Recipe) -> tuple[str, ...]:
    """The part of the project that it is for: its folder, its language, and any package that a flag chooses."""
    usage = _usage_of(recipe)
    words = [part for word in recipe.arguments for part in word.split("=", 1)]
    chosen = [value for flag, value in pairwise(words) if flag in usage.known.folder_flags | usage.known.package_flags]
    # A script that runs the tests is the same one from whichever folder it is started.
    scripts = [word for word in (recipe.launcher[-1], *recipe.arguments[:1]) if word.endswith((".py", ".sh"))]
    folder = posixpath.normpath(posixpath.join(recipe.folder, *map(posixpath.dirname, scripts[:1])))
    # Nor does a script with no ending become another by being given to its interpreter.
    return folder, usage.language if usage.file_run == usage.script else "", *chosen


def _usage_of(recipe: Recipe) -> Usage:
    return usage_of((recipe.launcher[-1], *recipe.arguments))


class Meaning(NamedTuple):
    variables: set[str]
    rest: tuple[str, ...]


def meaning_of(recipe: Recipe) -> Meaning:
    """The same for `pnpm run check` and `pnpm check`, and wherever and however a variable is set."""
    exported = [command for command in recipe.set_ups if command.startswith("export ")]
    variables = {re.sub(r"""^export |['"]|\$PWD/|(?<==)\./""", "", word) for word in (*exported, *recipe.variables)}
    words = without_run((recipe.launcher[-1], *recipe.arguments), entry_for(recipe.launcher[-1]))
    others = [command for command in recipe.set_ups if command not in exported]
    # In one virtual environment, `python -m pytest` is `pytest`.
    launcher = re.sub(r"/python[\d.]* -m ", "/", " ".join(recipe.launcher))
    return Meaning(variables, (recipe.shell, recipe.folder, *others, launcher, *words[1:]))
