"""Reads the recipe that a step follows, if it is safe to tell an agent to run it."""

import functools
import posixpath
import re
from dataclasses import replace

from dejavu.core._fixes import Located, compare
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.risks import names_real_system
from dejavu.core._fixes.variables import is_setting
from dejavu.core._model.recipes import Recipe, RecipeJob
from dejavu.core._recipes.arguments import PLACEHOLDERS, SOME_FILES, general_operands, split_arguments
from dejavu.core._recipes.flags import is_safe_to_teach
from dejavu.core._recipes.setting import setting_of
from dejavu.core._recipes.text import command_of
from dejavu.core._secrets import conceal, holds_secret
from dejavu.core._shell import Step, job_of, known, parse
from dejavu.core._shell.diagnostics import task_parts
from dejavu.core._shell.programs import program_name, script_given
from dejavu.core._shell.tables import has_option, names

MAX_LENGTH = 220

# Runners that the parser does not look through, since they start their command in a place of their own.
_ENVIRONMENT = re.compile(
    r"docker[ -]compose(?: (?:-f|--file|--profile) \S+)* (?:exec|run)"
    r"(?: (?:-T|--rm|--no-deps|(?:-e|-w|-u) \S+))* \w[\w.-]* "
    r"|nix develop(?: \.\S*)? (?:-c|--command) |direnv exec \. |devbox run (?:-- )?|rustup run [\w.-]+ "
)
# These raise privileges, fetch credentials, or run their command on input that the recipe would lack.
_UNSAFE_WRAPPERS = names("sudo doas xargs doppler infisical op")
_DOES_NO_WORK = names("""
    --version -V --help -h --list -list --listTests --co --collect-only --dry-run --showConfig --print-config --init
    --no-run --explain --traceResolution --listFiles
""")
_RISKY_WORDS = names("""
    deploy publish push upload install delete remove drop purge prune destroy reset insecure unsafe dangerously
""")
_RUNNER_SCRIPT = re.compile(r"(?:run[_-]?)?(?:tests?|doctest|lint)(?:\.\w+)?|manage\.py")
_PLAIN_WORD = re.compile(r"(?:[\w@%+=:,./\\~ -]|\$(?:HOME|PWD)\b){1,100}")
_REMOTE_ADDRESS = re.compile(
    r"://(?!/|localhost\b|127\.0\.0\.1\b)|\w\.(?:com|net|org|io|cloud|internal|corp|lan)(?![\w.-])"
    r"|(?<![\d.])(?!127\.|0\.)\d+\.\d+\.\d+\.\d+"
)
_PROJECT_FOLDER = re.compile(r"\.|\w[\w.@-]*(?:/[\w@][\w.@-]*)*")
_NOT_THE_PROJECT = re.compile(r"(?:^|/)(?:node_modules|vendor|te?mp|scratch|[\w.-]*worktrees)(?:/|$)")
# No error calls for these, so they are never a fix. `CI` keeps a test runner from watching.
_BUILD_SETTING = re.compile(r"CI=(?:1|true)|(?:(?:RUST|C|CXX|LD|CGO_C|CGO_LD)FLAGS|(?:JAVA|MAVEN|GRADLE)_OPTS)=-.*")


def recipe_of(at: Located) -> Recipe | None:
    """None for a step that is not a check or a build of the project, or that may do harm."""
    if not at.script.parsed or at.step.role != "main" or at.step.reads_pipe or at.step.background:
        return None
    environment, step = _in_environment(at.step)
    job = _recipe_job(step)
    if job is None or not _is_in_project(at) or (setting := setting_of(at)) is None:
        return None
    kept, operands = split_arguments(step)
    if not all(is_safe_to_teach(step.tool, compare.flag_name(word)) for word in kept if compare.is_flag(word)):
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
    recipe = recipe_of(Located(script, step, step.directory, shell=shell))
    return recipe if recipe and command_of(recipe) == command else None


def is_safe(recipe: Recipe) -> bool:
    """Whether this release could have learned the recipe. One that is read from a file may hold anything."""
    return from_command(command_of(recipe), recipe.shell) == recipe


def _in_environment(step: Step) -> tuple[Words, Step]:
    """`docker compose exec web` and `pytest`, for the step that is both."""
    match = _ENVIRONMENT.match(" ".join(step.words)) if len(compare.launcher(step)) == 1 else None
    if not match:
        return (), step
    count = len(match[0].split())
    inner = parse(spelled(step.words[count:])).steps
    if len(inner) != 1 or inner[0].assignments or compare.launcher_index(inner[0]):
        return (), step
    return step.words[:count], inner[0]


def _recipe_job(step: Step) -> RecipeJob | None:
    job = job_of(step)
    if job is None or job == "read" or step.tool.startswith(("docker", "podman")):
        return None
    if not _UNSAFE_WRAPPERS.isdisjoint(map(program_name, step.launcher)) or has_option(step.arguments, _DOES_NO_WORK):
        return None
    if compare.asks_about_itself(step) and step.arguments != ("-v",):
        return None
    # In `mise x ruff -- ruff check`, what passes for the program is only the name of a tool to provide.
    if _runs_one_file(step) or step.arguments[:1] == ("--",):
        return None
    return "test" if step.tool == "xcodebuild" and "test" in step.arguments else job


def _runs_one_file(step: Step) -> bool:
    """Such as `python test_cart.py`, of which nothing is left without the file."""
    if step.tool in known.CHECKERS or "--test" in step.arguments:
        return step.tool in ("py_compile", "compileall")
    is_script = step.tool not in known.INTERPRETERS and "." in step.tool
    script = step.program if is_script else script_given(step.tool, step.arguments)
    return bool(script) and not _RUNNER_SCRIPT.fullmatch(program_name(script))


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
            path = posixpath.relpath(f"/{path}", f"/{at.folder}")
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
    if not all(map(_PLAIN_WORD.fullmatch, words)) or any(map(_REMOTE_ADDRESS.search, words)):
        return False
    if any(map(names_real_system, (recipe.folder, *recipe.set_ups, *words))):
        return False
    if not _RISKY_WORDS.isdisjoint(part for word in recipe.arguments for part in task_parts(word)):
        return False
    variables = {*recipe.variables, *(word for word in words if re.match(r"[A-Z_]+=", word))}
    return all(_BUILD_SETTING.fullmatch(word) or is_setting(word) for word in variables)


@functools.lru_cache(maxsize=256)
def _may_hold_secret(recipe: Recipe, environment_words: int) -> bool:
    """A value that is not known to be plain may be one. The words of `_ENVIRONMENT` are all known."""
    own_command = command_of(replace(recipe, launcher=recipe.launcher[environment_words:]))
    return holds_secret(command_of(recipe)) or conceal(own_command) != own_command
