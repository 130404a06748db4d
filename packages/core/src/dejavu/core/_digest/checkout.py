"""Holds a recipe against the checkout as it is now."""

import json
import os

from dejavu.core._fixes.edits import spelled
from dejavu.core._gates.tasks import steps_behind
from dejavu.core._gates.workspace import Workspace
from dejavu.core._model.recipes import Recipe
from dejavu.core._recipes import files_of
from dejavu.core._shell import Step, known, parse
from dejavu.core._shell.diagnostics import task_parts
from dejavu.core._shell.tables import names

_ACTING_WORDS = names("deploy publish push upload destroy drop dropdb")
_REACH_OTHER_MACHINES = names("ssh scp aws gcloud gsutil az kubectl helm terraform tofu vercel netlify heroku flyctl")


def names_what_is_gone(workspace: Workspace, worktree: str, recipe: Recipe) -> bool:
    if not workspace.knows_files:
        return False
    paths = (path if path[0] == "~" else os.path.join(worktree, path) for path in files_of(recipe))
    return not all(map(workspace.has_path, paths)) or _script_is_gone(workspace, worktree, recipe)


def runs_risky_script(workspace: Workspace, worktree: str, recipe: Recipe) -> bool:
    """Whether the project's script or target behind a harmless name also deploys, as a `postbuild` may."""
    if recipe.launcher[-1] not in known.TASK_FILES:
        return False
    folder = os.path.join(worktree, recipe.folder)
    steps = parse(spelled((*recipe.launcher, *recipe.arguments))).steps
    return any(_is_risky(inner) for step in steps for inner in steps_behind(workspace, step, folder))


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


def _is_risky(step: Step) -> bool:
    if step.diagnostic and step.tool in known.CHECKERS:
        return False
    named = (step.program, *step.subcommand, *step.arguments[:1])
    parts = {part for word in named for part in task_parts(word)}
    return step.tool in _REACH_OTHER_MACHINES or not _ACTING_WORDS.isdisjoint(parts)
