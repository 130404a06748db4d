"""Recipes: the commands that test, lint, type-check, format and build a project. Touches nothing."""

from dejavu.core._recipes.reading import from_command, is_safe, recipe_of
from dejavu.core._recipes.text import command_of, files_of
from dejavu.core._recipes.worth import is_guessable, meaning_of, part_of

__all__ = ["command_of", "files_of", "from_command", "is_guessable", "is_safe", "meaning_of", "part_of", "recipe_of"]
