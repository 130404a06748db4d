"""Reads the recipe that a step follows, if it is safe to tell an agent to run it."""

import functools
import posixpath
import re
from dataclasses import replace

from dejavu.core._catalogue import VOCABULARY, program_name
from dejavu.core._fixes import Located, compare
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.variables import is_safe_to_set
from dejavu.core._model.recipes import Recipe, RecipeJob
from dejavu.core._project.bars import gets_round_a_check, names_real_system
from dejavu.core._project.checkout import Checkout, seen_from
from dejavu.core._recipes.arguments import PLACEHOLDERS, SOME_FILES, general_operands, split_arguments
from dejavu.core._recipes.flags import is_safe_to_teach
from dejavu.core._recipes.setting import setting_of
from dejavu.core._recipes.text import command_of
from dejavu.core._regex import regex
from dejavu.core._secrets import conceal, holds_secret
from dejavu.core._shell import Step, parse
from dejavu.core._shell.tables import has_option

MAX_LENGTH = 220

_PLAIN_WORD = regex(r"(?:[\w@%+=:,./\\~ -]|\$(?:\w*HOME|PWD|\w*PATH)\b){1,100}")
_PROJECT_FOLDER = regex(r"\.|\w[\w.@ -]*(?:/[\w@][\w.@ -]*)*")
_NOT_THE_PROJECT = regex(r"(?:^|/)(?:node_modules|vendor|te?mp|scratch|[\w.-]*worktrees)(?:/|$)")


def recipe_of(at: Located, shown_job: RecipeJob | None = None) -> Recipe | None:
    """None for a step that is not a check or a build of the project, or that may do harm.

    `shown_job` is the one that its script or its output shows it to have.
    """
    if not at.script.parsed or at.step.role != "main" or at.step.reads_pipe or at.step.background:
        return None
    environment, step = _in_environment(at.step)
    job = (shown_job or step.job) if _does_its_job(step) else None
    if job is None or gets_round_a_check(step) or not _is_in_project(at) or (setting := setting_of(at)) is None:
        return None
    kept, operands = split_arguments(step)
    if step.usage.script and step.usage.script in operands and not step.job:
        return None
    if not all(is_safe_to_teach(step.usage.entry, word) for word in kept if compare.is_flag(word)):
        return None
    recipe = Recipe(
        job,
        launcher=(*environment, *_relative(compare.launcher(step), at)),
        arguments=_relative(kept, at),
        operands=general_operands(step, job, _relative(operands, at)),
        folder=at.folder,
        set_ups=setting.set_ups,
        variables=tuple(_with_pwd(variable, at) for variable in setting.variables),
        shell=at.shell,
    )
    builds_some_files = job == "build" and SOME_FILES in recipe.operands
    typed = replace(recipe, operands=tuple(word for word in recipe.operands if word not in PLACEHOLDERS))
    if builds_some_files or len(command_of(recipe)) > MAX_LENGTH or not _is_harmless(typed):
        return None
    return None if _may_hold_secret(typed, len(environment)) else recipe


def from_command(command: str, shell: str = "") -> Recipe | None:
    """The recipe that `command_of` gives this very text for."""
    example = re.sub("|".join(PLACEHOLDERS), "some/file.py", command)
    script = parse(example) if len(command) <= MAX_LENGTH else None
    if not (script and script.steps):
        return None
    step = script.steps[-1]
    recipe = recipe_of(Located.of(script, step, ".", Checkout(), shell))
    return recipe if recipe and command_of(recipe) == command else None


def is_safe(recipe: Recipe) -> bool:
    """Whether this release could have learned the recipe. One that is read from a file may hold anything."""
    return from_command(command_of(recipe), recipe.shell) == recipe


def _in_environment(step: Step) -> tuple[Words, Step]:
    """`docker compose exec web` and `pytest`, for the step that is both."""
    usage, inner = step.usage, step.usage.elsewhere
    is_plain = usage.given.flags <= usage.entry.safe_flags | usage.entry.safe_values
    # A container that Compose starts is the project's. Any other is this machine's.
    if not inner or not is_plain or "compose" not in usage.proper_words or len(compare.launcher(step)) > 1:
        return (), step
    steps = parse(spelled(inner.written)).steps
    if len(steps) != 1 or steps[0].assignments or compare.launcher_index(steps[0]):
        return (), step
    return step.words[: -len(inner.written)], steps[0]


def _does_its_job(step: Step) -> bool:
    usage = step.usage
    if usage.elsewhere or usage.is_wrapped_by("privileged", "fetches-credentials", "takes-input"):
        return False
    if has_option(step.arguments, VOCABULARY.words("does_no_work")) or runs_one_file(step) or usage.inline:
        return False
    return not compare.asks_about_itself(step) or step.arguments == ("-v",)


def runs_one_file(step: Step) -> bool:
    """Such as `python test_cart.py`, of which nothing is left without the file."""
    usage = step.usage
    script = usage.script or ("" if usage.known.names or "." not in step.program else step.program)
    is_runner = usage.has("framework-script") or VOCABULARY.pattern("runner_script").fullmatch(program_name(script))
    is_a_test = (usage.doing.by_name and step.job) or VOCABULARY.pattern("test_script").fullmatch(program_name(script))
    return bool(script and is_a_test) and not is_runner


def _is_in_project(at: Located) -> bool:
    if at.step.directory.startswith("/") and not at.root:
        return False
    return bool(_PROJECT_FOLDER.fullmatch(at.folder)) and not _NOT_THE_PROJECT.search(at.folder)


def _relative(words: Words, at: Located) -> Words:
    """With paths into the checkout counted from the step's folder, so that they hold in any other checkout."""
    found = []
    for word in words:
        before, root, path = word.partition(f"{at.root}/")
        if at.root and root and before[-1:] in ("", "="):
            path = seen_from(at.folder, path)
            is_program = word == at.step.words[0] and "/" not in path
            word = f"./{path}" if is_program else before + path
        found.append(word)
    return tuple(found)


def _with_pwd(variable: str, at: Located) -> str:
    here = posixpath.normpath(posixpath.join(at.root, at.folder))
    variable = variable.replace("$(pwd)", "$PWD")
    return re.sub(rf"(?<=[=:]){re.escape(here)}(?=[/:]|$)", "$PWD", variable) if at.root else variable


def _is_harmless(recipe: Recipe) -> bool:
    words = (*recipe.launcher, *recipe.arguments, *recipe.operands, *recipe.variables)
    if not all(map(_PLAIN_WORD.fullmatch, words)):
        return False
    if any(map(names_real_system, (recipe.folder, *recipe.set_ups, *words))):
        return False
    if any(VOCABULARY.names(kind, word) for word in recipe.arguments for kind in ("shipping", "destroying", "unsafe")):
        return False
    variables = {*recipe.variables, *(word for word in words if re.match(r"[A-Z_]+=", word))}
    return all(map(is_safe_to_set, variables))


@functools.lru_cache(maxsize=256)
def _may_hold_secret(recipe: Recipe, environment_words: int) -> bool:
    """A value that is not known to be plain may be one. The words of `_ENVIRONMENT` are all known."""
    own_command = command_of(replace(recipe, launcher=recipe.launcher[environment_words:]))
    return holds_secret(command_of(recipe)) or conceal(own_command) != own_command
