"""The package manager that the project's lock file belongs to, with its own verbs."""

from dejavu.core._catalogue import VOCABULARY, Entry, entry_for
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step
from dejavu.core._shell.tables import has_option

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
    step, manager = at.step, entry_for(fix.new[0])
    found = _action(step)
    if not found or (step.tool,) != fix.old or _target(found[0]) != fix.target or _lacks_lock_file(manager, at):
        return None
    action, count = found
    if has_option(step.arguments, VOCABULARY.words("global_flags")):
        return None
    if action not in manager.verbs:
        return []
    start = compare.launcher_index(step)
    first = compare.program_index(step) + 1 + count
    changes = edits.replace(step, start, first - start, (*fix.new, *manager.verbs[action].split("|")[0].split()))
    for index, word in enumerate(step.written[first:], first):
        if word in VOCABULARY.words("development_flags") and action == "add":
            changes += edits.replace(step, index, 1, manager.verbs.get("development", "").split())
        elif word in VOCABULARY.words("implied_flags"):
            changes += edits.replace(step, index, 1, ())
        elif word.startswith("-"):
            return []
    return changes


def _action(step: Step) -> tuple[str, int] | None:
    """What a package manager is asked to do, and with how many of its arguments."""
    is_direct = len(compare.launcher(step)) == 1 or compare.launcher(step)[1:] == ("-m", "pip")
    if not step.usage.known.verbs or not is_direct:
        return None
    if step.effect == "installs" and not step.arguments:
        return "install", 0
    verbs = step.usage.known.verbs
    for action in ("frozen", "install", *_TAKE_OPERANDS):
        for words in map(str.split, filter(None, verbs.get(action, "").split("|"))):
            has_operands = bool(compare.operands(step.arguments[len(words) :]))
            if list(step.arguments[: len(words)]) == words and has_operands == (action in _TAKE_OPERANDS):
                return action, len(words)
    runs_script = "run" in verbs and step.job is not None and bool(step.usage.entry.runs)
    return ("run", 0) if runs_script and step.arguments[:1] == step.subcommand else None


def _target(action: str) -> Words:
    return _SCRIPTS if action == "run" else _DEPENDENCIES


def _lacks_lock_file(manager: Entry, at: Located) -> bool:
    places = (place for name in manager.belongs_to for place in (name, at.path_of(name)))
    return all(at.exists(place) is False for place in places)


def _is_safe(fix: Fix) -> bool:
    if len(fix.old) != 1 or len(fix.new) != 1 or fix.old == fix.new or fix.target not in (_SCRIPTS, _DEPENDENCIES):
        return False
    old, new = entry_for(fix.old[0]), entry_for(fix.new[0])
    return bool(old.verbs and new.verbs and new.belongs_to) and old.language == new.language


def _describe(fix: Fix) -> str:
    old, new = fix.old[0], fix.new[0]
    if fix.target == _SCRIPTS:
        return f"Run this project's scripts with `{new} run`, not with `{old}`."
    install, add = (entry_for(new).verbs[action].split("|")[0] for action in ("install", "add"))
    return f"This project uses `{new}`, not `{old}`: `{new} {install}`, `{new} {add} NAME`."


KIND = FixKind(
    "package-manager",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_automatic=lambda fix: fix.target == _SCRIPTS,
    lasts=True,
    changes_only_form=always,
    premises=lambda fix: compare.leads_to(*fix.new),
)
