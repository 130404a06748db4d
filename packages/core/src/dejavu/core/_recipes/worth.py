"""Whether a recipe is worth saying, and which other recipes do the same work."""

import posixpath
import re
from itertools import pairwise

from dejavu.core._fixes.compare import flag_name, is_flag
from dejavu.core._model.recipes import Recipe
from dejavu.core._recipes.flags import USUAL_SWITCHES, USUAL_VALUES
from dejavu.core._shell.programs import family, program_name
from dejavu.core._shell.tables import names, options

_USUAL_LAUNCHER = re.compile(
    r"(?:(?:npx(?: --no-install| -y| --yes)?|bunx|pnpm exec|python3? -m) )?[\w.+-]+|\./(?:gradlew|mvnw)"
)
_UNUSUAL_RUNNERS = names("mise just task invoke poe hatch pdm pixi")
_USUAL_WORDS = names("""
    -- run test t tests lint check build fmt format typecheck vet clippy compile verify package all analyze discover
    assemble spec manage.py
""")
_LANGUAGES = options({
    "python": """python py pypy pytest unittest tox nox ruff flake8 pylint mypy pyright ty black isort manage.py hatch
        pdm poetry uv""",
    "javascript": """npm pnpm yarn bun deno node tsx jest vitest mocha playwright eslint oxlint biome prettier tsc
        vue-tsc turbo nx vite next astro ng webpack markdownlint markdownlint-cli markdownlint-cli2""",
    "go": "go gofmt gofumpt goimports golangci-lint staticcheck gotestsum",
    "rust": "cargo rustfmt",
    "jvm": "gradle gradlew mvn mvnw sbt",
    "ruby": "ruby rspec rake rails rubocop",
    "php": "php composer phpunit pest phpstan phpcs",
})  # fmt: skip
_LANGUAGE_OF = {program: language for language, programs in _LANGUAGES.items() for program in programs}
_CHOOSES_PART = options({
    "npm|pnpm|yarn|bun|turbo": "--filter -F -w --workspace workspace --prefix --cwd --dir -C",
    "make|gmake|go|mise": "-C --cd --directory",
    "mvn|mvnw": "-pl -f",
    "cargo": "--manifest-path",
})  # fmt: skip


def is_guessable(recipe: Recipe) -> bool:
    """Whether an agent that knows the language would type it unaided, as it would `cargo test`."""
    if recipe.folder != "." or recipe.set_ups or recipe.variables:
        return False
    if any(re.search(r"\w/\w", operand) for operand in recipe.operands):
        return False
    tool = _tool_of(recipe)
    if tool in _UNUSUAL_RUNNERS or not _USUAL_LAUNCHER.fullmatch(" ".join(recipe.launcher)):
        return False
    if re.fullmatch(r"python3\.\d+", recipe.launcher[0]):
        return False
    usual_values = USUAL_VALUES.get(tool, frozenset())
    usual = _USUAL_WORDS | USUAL_SWITCHES | usual_values
    if "tsconfig.json" in recipe.arguments:
        usual |= {"tsconfig.json", "-p"}
    return all(
        previous in usual_values or (flag_name(word) if is_flag(word) else word) in usual
        for previous, word in pairwise(("", *recipe.arguments))
    )


def part_of(recipe: Recipe) -> tuple[str, ...]:
    """The part of the project that it is for: its folder, its language, and any package that a flag chooses."""
    tool = _tool_of(recipe)
    words = [part for word in recipe.arguments for part in word.split("=", 1)]
    chosen = [value for flag, value in pairwise(words) if flag in _CHOOSES_PART.get(tool, ())]
    language = "python" if tool.endswith(".py") else _LANGUAGE_OF.get(tool, "")
    # A script that runs the tests is the same one from whichever folder it is started.
    scripts = [word for word in (recipe.launcher[-1], *recipe.arguments[:1]) if word.endswith((".py", ".sh"))]
    folder = posixpath.normpath(posixpath.join(recipe.folder, *map(posixpath.dirname, scripts[:1])))
    return folder, language, *chosen


def _tool_of(recipe: Recipe) -> str:
    return family(program_name(recipe.launcher[-1]))
