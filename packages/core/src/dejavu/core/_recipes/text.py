"""A recipe as it is typed, and the files that it names."""

import posixpath
import re

from dejavu.core._catalogue import entry_for, usage_of
from dejavu.core._fixes.edits import spelled
from dejavu.core._model.recipes import Recipe
from dejavu.core._recipes.arguments import PLACEHOLDERS
from dejavu.core._recipes.setting import sourced_file
from dejavu.core._regex import regex

_NAMES_FILE = regex(r"[\w./~-]+\.(?:py|rb|sh|ps1|php|[cm]?[jt]s|jsonc?|ya?ml|toml|ini|cfg|xml|slnx?|csproj)")
_IN_VIRTUAL_ENVIRONMENT = regex(r"Scripts/\w+$")


def command_of(recipe: Recipe) -> str:
    """The whole command, to be run from the project's root."""
    words = spelled((*recipe.launcher, *recipe.arguments))
    if (
        recipe.operands
        and "own-flags-anywhere" in entry_for(recipe.launcher[-1]).traits
        and "--" not in recipe.arguments
    ):
        words += " --"
    for operand in recipe.operands:
        words += f" {operand if operand in PLACEHOLDERS else spelled((operand,))}"
    moves = [] if recipe.folder == "." else [f"cd {spelled((recipe.folder,))}"]
    if recipe.shell:
        variables = [f"$env:{_quoted(variable)}" for variable in recipe.variables]
        return "; ".join((*moves, *recipe.set_ups, *variables, words))
    variables = [_quoted(variable) if " " in variable else variable for variable in recipe.variables]
    command = " && ".join((*moves, *recipe.set_ups, " ".join((*variables, words))))
    # In a subshell, since a host that stays in the folder would fail on the same `cd` next time.
    return f"({command})" if moves else command


def files_of(recipe: Recipe) -> list[str]:
    """The folder, programs, scripts and configuration that it cannot do without, from the project's root."""
    paths = [".", *filter(None, map(sourced_file, recipe.set_ups))]
    # A container has files of its own.
    if not usage_of(recipe.launcher).elsewhere:
        programs = [word.replace("\\", "/") for word in recipe.launcher]
        paths += [path for path in programs if "/" in path and re.fullmatch(r"[\w./~-]+", path)]
        values = [word.rpartition("=")[2] for word in (*recipe.arguments, *recipe.operands)]
        paths += filter(_NAMES_FILE.fullmatch, values)
    # Windows finds `python.exe` by the name `python`.
    paths = [posixpath.dirname(path) if _IN_VIRTUAL_ENVIRONMENT.search(path) else path for path in paths]
    return [path if path[0] == "~" else posixpath.normpath(posixpath.join(recipe.folder, path)) for path in paths]


def _quoted(variable: str) -> str:
    name, _, value = variable.partition("=")
    return f'{name}="{value}"'
