"""The install of the very thing that the error says is missing. Autofix never installs."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.packages import is_package_of
from dejavu.core._model.fixes import Fix

_QUIET = r"(?: (?:-q+|--quiet|-y|--yes|--silent|--user|-D|-d|--dev|--save-dev|--locked|-g))*"
_INSTALLS_ONE = re.compile(
    r"(?:(?:(?:python[\d.]*|py|\.?venv/bin/python) -m |uv |\.?venv/bin/)?pip3? install|(?:uv|poetry|pdm) add"
    r"|(?:pipx|uv tool|gem|brew|cargo|go|apt|apt-get|dnf|conda|scoop) install|go get|(?:apk|bundle) add"
    rf"|(?:npm|pnpm|yarn|bun) (?:install|i|add)|rustup component add){_QUIET} (?P<package>[^-\s]\S*){_QUIET}"
)
# What the project itself declares brings whatever of it is missing.
_INSTALLS_PROJECT = re.compile(
    r"npm (?:ci|install|i)|(?:pnpm|yarn|bun) install(?: --frozen-lockfile| --immutable)?|yarn|(?:poetry|pdm|bundle"
    r"|composer|mise) install|uv sync(?: --(?:dev|all-extras|frozen|locked))*|go mod (?:download|tidy)"
    r"|(?:uv )?pip3? install (?:-r requirements[\w-]*\.txt|-e \.)"
)


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks not in ("program", "module", "subcommand") or failed.step.written != worked.step.written:
        return None
    installs = [step.written for step in worked.prepared_by if step.words[-1] != "update"]
    for words in installs:
        found = _INSTALLS_ONE.fullmatch(" ".join(words))
        if found and is_package_of(found["package"], failed.word):
            return Fix(KIND.name, compare.launcher(failed.step), (failed.word,), words)
    if len(installs) == 1 and _INSTALLS_PROJECT.fullmatch(" ".join(installs[0])):
        return Fix(KIND.name, compare.launcher(failed.step), (failed.word,), installs[0])
    return None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    if compare.launcher(at.step) != fix.target or any(step.change == "install" for step in at.script.steps):
        return None
    return edits.run_first(at, [edits.spelled(fix.new)])


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or not fix.target:
        return False
    found = _INSTALLS_ONE.fullmatch(" ".join(fix.new))
    if found and is_package_of(found["package"], fix.old[0]):
        return True
    return bool(_INSTALLS_PROJECT.fullmatch(" ".join(fix.new)))


KIND = FixKind(
    "install",
    _propose,
    _apply,
    describe=lambda fix: f"If `{fix.old[0]}` is missing, run `{edits.spelled(fix.new)}` first.",
    is_safe=_is_safe,
    is_automatic=lambda _fix: False,
    is_preparation=True,
    once=True,
)
