"""The package manager that the project's lock file belongs to, with its own verbs."""

from typing import NamedTuple

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step, job_of
from dejavu.core._shell.tables import has_option, names


class _Manager(NamedTuple):
    lock_files: str
    verbs: dict[str, str]
    """For each action, the words that this manager says it with. The first is the one to write."""
    development: str = "-D"


def _node(lock_files: str, **verbs: str) -> _Manager:
    usual = {"install": "install|i", "add": "add|install|i", "remove": "remove|rm|uninstall", "run": "run"}
    return _Manager(lock_files, usual | {"frozen": "install --frozen-lockfile"} | verbs)


# The managers of one ecosystem can stand in for each other.
_ECOSYSTEMS = (
    {
        "npm": _node("package-lock.json", add="install|i|add", remove="uninstall|remove|rm", frozen="ci"),
        "pnpm": _node("pnpm-lock.yaml"),
        "yarn": _node("yarn.lock"),
        "bun": _node("bun.lock bun.lockb"),
    },
    {
        "pip": _Manager("", {"add": "install"}, development=""),
        "uv": _Manager("uv.lock", {"install": "sync", "add": "add", "remove": "remove"}, "--dev"),
        "poetry": _Manager("poetry.lock", {"install": "install", "add": "add", "remove": "remove"}, "--group dev"),
        "pdm": _Manager("pdm.lock", {"install": "install", "add": "add", "remove": "remove"}, "--dev"),
        "pipenv": _Manager("Pipfile.lock", {"install": "install", "add": "install", "remove": "uninstall"}, "--dev"),
    },
)
_MANAGERS = {name: manager for managers in _ECOSYSTEMS for name, manager in managers.items()}
_DEVELOPMENT = names("-D -d --save-dev --dev")
_IMPLIED = names("--save -S")
_TAKE_OPERANDS = ("add", "remove", "run")
_SCRIPTS, _DEPENDENCIES = ("scripts",), ("dependencies",)


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = _action(failed.step), _action(worked.step)
    if not (old and new and compare.in_same_setting(failed, worked)) or _target(old[0]) != _target(new[0]):
        return None
    same_operands = compare.operands(failed.step.arguments[old[1] :]) == compare.operands(
        worked.step.arguments[new[1] :]
    )
    fix = Fix(KIND.name, _target(old[0]), (failed.step.tool,), (worked.step.tool,))
    return fix if same_operands and failed.lacks != "time" else None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, manager = at.step, _MANAGERS[fix.new[0]]
    found = _action(step)
    if not found or (step.tool,) != fix.old or _target(found[0]) != fix.target or _lacks_lock_file(manager, at):
        return None
    action, count = found
    if has_option(step.arguments, names("-g --global --user")):
        return None
    if action not in manager.verbs:
        return []
    start = compare.launcher_index(step)
    first = compare.program_index(step) + 1 + count
    changes = edits.replace(step, start, first - start, (*fix.new, *manager.verbs[action].split("|")[0].split()))
    for index, word in enumerate(step.written[first:], first):
        if word in _DEVELOPMENT and action == "add":
            changes += edits.replace(step, index, 1, manager.development.split())
        elif word in _IMPLIED:
            changes += edits.replace(step, index, 1, ())
        elif word.startswith("-"):
            return []
    return changes


def _action(step: Step) -> tuple[str, int] | None:
    """What a package manager is asked to do, and with how many of its arguments."""
    is_direct = len(compare.launcher(step)) == 1 or compare.launcher(step)[1:] == ("-m", "pip")
    if step.tool not in _MANAGERS or not is_direct:
        return None
    if step.tool == "yarn" and not step.arguments:
        return "install", 0
    verbs = _MANAGERS[step.tool].verbs
    for action in ("frozen", "install", *_TAKE_OPERANDS):
        for words in map(str.split, filter(None, verbs.get(action, "").split("|"))):
            has_operands = bool(compare.operands(step.arguments[len(words) :]))
            if list(step.arguments[: len(words)]) == words and has_operands == (action in _TAKE_OPERANDS):
                return action, len(words)
    # `bun test` is Bun's own runner, and no script.
    runs_script = "run" in verbs and job_of(step) not in (None, "read") and step.words[:2] != ("bun", "test")
    return ("run", 0) if runs_script and step.arguments[:1] == step.subcommand else None


def _target(action: str) -> Words:
    return _SCRIPTS if action == "run" else _DEPENDENCIES


def _lacks_lock_file(manager: _Manager, at: Located) -> bool:
    places = (place for name in manager.lock_files.split() for place in (name, at.path_of(name)))
    return all(at.exists(place) is False for place in places)


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or len(fix.new) != 1 or fix.old == fix.new or fix.target not in (_SCRIPTS, _DEPENDENCIES):
        return False
    are_kin = any(fix.old[0] in managers and fix.new[0] in managers for managers in _ECOSYSTEMS)
    return are_kin and bool(_MANAGERS[fix.new[0]].lock_files)


def _describe(fix: Fix) -> str:
    old, new = fix.old[0], fix.new[0]
    if fix.target == _SCRIPTS:
        return f"Run this project's scripts with `{new} run`, not with `{old}`."
    install, add = (_MANAGERS[new].verbs[action].split("|")[0] for action in ("install", "add"))
    return f"This project uses `{new}`, not `{old}`: `{new} {install}`, `{new} {add} NAME`."


KIND = FixKind(
    "package-manager",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_automatic=lambda fix: fix.target == _SCRIPTS,
    lasts=True,
)
