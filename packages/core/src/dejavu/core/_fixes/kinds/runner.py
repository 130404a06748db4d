"""The same program through a runner, or the project's own copy of it: `uv run pytest`, `./gradlew`."""

import re

from dejavu.core._causes.names import base_name, is_absolute, tidy
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.packages import is_package_of
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import known
from dejavu.core._shell.programs import family, program_name

_IN_VIRTUAL_ENVIRONMENT = r"(?:[\w.-]+[/\\]){0,3}(?:\.?venv[\w.-]*|\.?env)[/\\](?:bin|Scripts)[/\\]"
_OWN_FOLDERS = (
    _IN_VIRTUAL_ENVIRONMENT,
    r"(?:[\w.-]+/){0,3}(?:node_modules/\.bin|vendor/bin)/",
    r"(?:\./)?(?:bin|target/debug|target/release)/",
    r"\.[/\\]",
)
_PYTHON = rf"(?:{_IN_VIRTUAL_ENVIRONMENT}|/usr/bin/)?(?:python[\d.]*(?:\.exe)?|py)"
_UV_OPTIONS = r"--(?:all-extras|all-groups|dev|frozen|locked|no-sync|no-project)|--(?:extra|group|with|python) [\w.-]+"
_RUNNERS = (
    rf"uv run(?: (?:{_UV_OPTIONS}))*",
    r"(?:poetry|pipenv|pdm|hatch|rye|pixi|pipx|devbox|uv tool) run|uvx",
    rf"{_PYTHON} -m",
    r"(?:conda|mamba|micromamba) run (?:-n|--name) [\w.-]+",
    r"npx(?: (?:--no-install|--no|-y|--yes))?|bunx|bun x|pnpx|npm exec --|(?:pnpm|yarn)(?: exec)?",
    r"(?:bundle|composer|rbenv|pyenv|asdf) exec",
    r"mise (?:exec|x)(?: [\w.@-]+)? --",
    r"nix develop (?:-c|--command)",
    r"rustup run [\w.-]+",
    r"uv(?= pip)",
    r"go tool",
    r"xvfb-run(?: -a)?",
)
_LAUNCHER = re.compile(rf"(?:(?:{'|'.join(_RUNNERS)}) ){{0,2}}(?:{'|'.join(_OWN_FOLDERS)}|/usr/bin/)?[\w.+-]+")
_SAME_PROGRAM = {
    "gradlew": "gradle",
    "mvnw": "mvn",
    "py": "python",
    "py.test": "pytest",
    "tsx": "node",
    "ts-node": "node",
}
_MOST_WORDS = 10


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old = compare.launcher(failed.step)
    written = worked.step.written[compare.launcher_index(worked.step) :]
    if not compare.in_same_setting(failed, worked):
        return None
    if written[:2] == ("uv", "run") and written[2:] == failed.step.arguments and failed.step.tool == "python":
        written = ("uv", "run", "python", *written[2:])
    for end in range(1, min(len(written), _MOST_WORDS) + 1):
        fix = Fix(KIND.name, (), old, written[:end])
        if _is_safe(fix) and compare.are_same_arguments(failed.step.arguments, written[end:]):
            return fix if _is_called_for(fix, failed) else None
    return None


def _is_called_for(fix: Fix, failed: Failed) -> bool:
    if _interprets(fix):
        return failed.lacks == "permission" and failed.in_line
    if len(fix.new) < len(fix.old) and not failed.in_line:
        return False
    # `--with` fetches a package, which must be the one that was missed.
    fetched = [name for option, name in zip(fix.new, fix.new[1:], strict=False) if option == "--with"]
    if not all(is_package_of(name, failed.word) for name in fetched):
        return False
    return failed.lacks != "time"


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    if compare.launcher(at.step) != fix.old:
        return None
    own_copy = next((word for word in fix.new if "/" in word and not is_absolute(word)), None)
    if own_copy and at.exists(at.path_of(own_copy)) is False:
        return None
    return edits.replace(at.step, compare.launcher_index(at.step), len(fix.old), fix.new)


def _is_safe(fix: Fix) -> bool:
    if not (fix.old and fix.new) or fix.old == fix.new:
        return False
    if _interprets(fix):
        return True
    # Taking a runner away is another kind of fix, with conditions of its own.
    adds_something = len(fix.new) > 1 or bool(re.search(r"[/\\]", fix.new[0]))
    # `python -m pytest` may lack a `pytest` that is on PATH by itself.
    adds_something |= fix.old[1:] == ("-m", *fix.new)
    # PowerShell finds a script that it may not run, or an alias, before the program itself.
    adds_something |= fix.new[0] in (f"{fix.old[0]}.cmd", f"{fix.old[0]}.exe")
    are_known = all(_LAUNCHER.fullmatch(" ".join(words)) for words in (fix.old, fix.new))
    return adds_something and are_known and _program(fix.old) == _program(fix.new)


def _interprets(fix: Fix) -> bool:
    """`bash gen.sh`, for a `./gen.sh` that is not executable."""
    if len(fix.old) != 1 or len(fix.new) != 2 or tidy(fix.old[0]) != tidy(fix.new[1]):
        return False
    if base_name(fix.old[0]) in ("gradlew", "mvnw"):
        return fix.new[0] in ("sh", "bash")
    return fix.old[0].endswith(tuple(known.INTERPRETERS.get(family(fix.new[0]), ())))


def _program(launcher: Words) -> str:
    name = family(program_name(launcher[-1]))
    return _SAME_PROGRAM.get(name, name)


def _describe(fix: Fix) -> str:
    return f"Use `{edits.spelled(fix.new)}` instead of `{edits.spelled(fix.old)}`."


KIND = FixKind("runner", _propose, _apply, _describe, _is_safe)
