"""Holds a recipe against the checkout as it is now."""

import json
import os

from dejavu.core._fixes.edits import spelled
from dejavu.core._model.recipes import Recipe
from dejavu.core._project.tasks import hides_risky_step
from dejavu.core._project.workspace import Workspace
from dejavu.core._recipes import files_of
from dejavu.core._shell import known, parse


def names_what_is_gone(workspace: Workspace, worktree: str, recipe: Recipe) -> bool:
    if not workspace.knows_files:
        return False
    paths = (path if path[0] == "~" else os.path.join(worktree, path) for path in files_of(recipe))
    return not all(map(workspace.has_path, paths)) or _script_is_gone(workspace, worktree, recipe)


def runs_risky_script(workspace: Workspace, worktree: str, recipe: Recipe) -> bool:
    if recipe.launcher[-1] not in known.TASK_FILES:
        return False
    folder = os.path.join(worktree, recipe.folder)
    steps = parse(spelled((*recipe.launcher, *recipe.arguments))).steps
    return any(hides_risky_step(workspace, step, folder) for step in steps)


def _script_is_gone(workspace: Workspace, worktree: str, recipe: Recipe) -> bool:
    """Whether the package's scripts lack the one that `npm run NAME` asks for."""
    words = recipe.arguments[: recipe.arguments.index("--")] if "--" in recipe.arguments else recipe.arguments
    if recipe.launcher[-1] not in known.PACKAGE_SCRIPT_RUNNERS or len(words) != 2 or words[0] != "run":
        return False
    try:
        package = json.loads(workspace.read_text(os.path.join(worktree, recipe.folder, "package.json")))
    except (ValueError, RecursionError):
        return False
    scripts = package.get("scripts") if isinstance(package, dict) else None
    return isinstance(scripts, dict) and words[1] not in scripts
