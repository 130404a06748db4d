"""A variable that the error names, set for a read or a check; or one that chooses a toolchain, for any command."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import flag_name
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.variables import changes_only_form, is_setting
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if failed.at.folder != worked.at.folder or compare.work(old) != compare.work(new):
        return None
    if not compare.are_same_arguments(old.arguments, new.arguments):
        return None
    if compare.only_in(old.assignments, new.assignments):
        return None
    added = compare.only_in(new.assignments, old.assignments)
    if not added or not all(_is_called_for(flag_name(word), failed) for word in added):
        return None
    if _is_the_tools_cache(added, old):
        return Fix(CACHE.name, compare.launcher(old)[:1], new=added)
    return Fix(KIND.name, compare.work(old), new=added)


def _is_the_tools_cache(variables: compare.Words, step: Step) -> bool:
    """As `UV_CACHE_DIR` is, whatever `uv` is asked to run."""
    name = step.written[compare.launcher_index(step)].upper()
    return all(changes_only_form(word) and word.startswith(name) and "CACHE" in flag_name(word) for word in variables)


def _apply_cache(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if compare.launcher(step)[:1] != fix.target or (step.reads and not step.usage.wrappers):
        return None
    return _with_variables(fix, at)


def _is_called_for(name: str, failed: Failed) -> bool:
    if name in failed.mentions or re.search(rf"\b{name}\b", failed.error):
        return True
    rows = VOCABULARY.table("needed_variables").items()
    return any(re.fullmatch(variables, name) and re.search(error, failed.error) for variables, error in rows)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if compare.work(step) != fix.target or not (compare.is_harmless(at) or _chooses_toolchain(fix)):
        return None
    return _with_variables(fix, at)


def _with_variables(fix: Fix, at: Located) -> list[Edit] | None:
    if any(f"{flag_name(word)}=" in at.script.source for word in fix.new):
        return None
    return [] if at.shell else edits.prefix(at.step, f"{' '.join(fix.new)} ")


def _chooses_toolchain(fix: Fix) -> bool:
    return all(map(changes_only_form, fix.new))


def _is_safe(fix: Fix) -> bool:
    if not (fix.target and fix.new and all(map(is_setting, fix.new))):
        return False
    return _chooses_toolchain(fix) or compare.stays_harmless(fix.target, ())


def _describe(fix: Fix) -> str:
    return f"Put `{' '.join(fix.new)}` before `{edits.spelled(fix.target)}`."


KIND = FixKind(
    "variable",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_choice=True,
    lasts=True,
    changes_only_form=_chooses_toolchain,
    premises=lambda fix: compare.leads_to(*fix.target),
)
CACHE = FixKind(
    "cache",
    None,
    _apply_cache,
    _describe,
    is_safe=lambda fix: len(fix.target) == 1 and _chooses_toolchain(fix) and _is_safe(fix),
    looked_up_by=lambda fix: fix.target[0],
    holds_in_any_folder=True,
    is_certain=True,
    lasts=True,
    changes_only_form=_chooses_toolchain,
)
