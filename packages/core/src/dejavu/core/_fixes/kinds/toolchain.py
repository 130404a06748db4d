"""A toolchain set up first: a virtual environment activated, or `nvm use`."""

from collections.abc import Sequence

from dejavu.core._causes.names import is_absolute
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._fixes.set_ups import is_toolchain_set_up, sets_up_toolchain
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._shell import Step


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    is_same_work = (old.tool, old.subcommand) == (new.tool, new.subcommand) and len(old.launcher) == len(new.launcher)
    if not is_same_work or not compare.in_same_setting(failed, worked):
        return None
    if any(map(sets_up_toolchain, _earlier(failed.at))) or not compare.are_same_arguments(old.arguments, new.arguments):
        return None
    commands = dict.fromkeys(step.source for step in worked.prepared_by)
    return Fix(KIND.name, compare.launcher(old), new=tuple(commands))


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    if compare.launcher(at.step) != fix.target or compare.asks_about_itself(at.step):
        return None
    if any(map(sets_up_toolchain, _earlier(at))):
        return None
    scripts = (word for command in fix.new for word in command.split() if word.endswith("/activate"))
    if any(not is_absolute(script) and at.exists(at.path_of(script)) is False for script in scripts):
        return None
    return edits.run_first(at, fix.new)


def _earlier(at: Located) -> Sequence[Step]:
    return at.script.steps[: at.step.index]


def _describe(fix: Fix) -> str:
    return f"Run `{' && '.join(fix.new)}` before `{edits.spelled(fix.target)}`, in the same call."


def _is_safe(fix: Fix) -> bool:
    return bool(fix.target and fix.new) and all(map(is_toolchain_set_up, fix.new))


KIND = FixKind(
    "toolchain",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_preparation=True,
    changes_only_form=always,
    premises=lambda fix: [Premise("command", command) for command in fix.new],
)
