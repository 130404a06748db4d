"""A flag that a read or a check needs here, and that its error asks for."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._causes.names import is_absolute
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words, flag_name, is_flag
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import adds_risk
from dejavu.core._shell import Step, parse
from dejavu.core._shell.tables import has_option


def _errors_calling_for(flag: str) -> list[str]:
    return [error for flags, error in VOCABULARY.table("needed_flags").items() if flag in flags.split()]


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if compare.only_in(old.arguments, new.arguments) or not compare.is_small_edit(failed, worked):
        return None
    added = compare.only_in(new.arguments, (*old.arguments, "--"))
    if not added or not is_flag(added[0]):
        return None
    flag = flag_name(added[0])
    if old.reads and flag != "--json":
        is_called_for = flag in failed.mentions
    else:
        is_called_for = any(re.search(error, failed.error) for error in _errors_calling_for(flag))
    if not is_called_for:
        return None
    passed_on = "--" in new.arguments[: new.arguments.index(added[0])]
    return Fix(KIND.name, compare.work(old), new=("--", *added) if passed_on else added)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, flag = at.step, flag_name(_added(fix)[0])
    if not compare.is_harmless_run_of(fix.target, at) or has_option(step.arguments, frozenset({flag})):
        return None
    if compare.chooses_project(step):
        return None
    if fix.new[0] == "--":
        return edits.insert_after(step, len(step.written) - 1, _added(fix) if "--" in step.written else fix.new)
    return edits.insert_after(step, _place(fix, step), fix.new)


def _place(fix: Fix, step: Step) -> int:
    """A flag that chooses the project goes before the subcommand, where a script cannot take it for its own."""
    is_global = flag_name(fix.new[0]) in compare.global_flags(step) and not step.usage.has("flags-after")
    return compare.program_index(step) if is_global else compare.work_index(step)


def _added(fix: Fix) -> Words:
    return fix.new[1:] if fix.new[:1] == ("--",) else fix.new


def _is_safe(fix: Fix) -> bool:
    added = _added(fix)
    if not (fix.target and 1 <= len(added) <= 2 and is_flag(added[0])) or any(map(is_flag, added[1:])):
        return False
    if any(map(is_absolute, added)) or adds_risk(added[0]):
        return False
    if not compare.stays_harmless(fix.target, fix.new):
        return False
    step = parse(edits.spelled(fix.target)).steps[0]
    if step.reads and added[0] != "--json":
        return len(added) == 1 and "=" not in added[0] and added[0] not in ("--help", "--version")
    return bool(_errors_calling_for(flag_name(added[0])))


def _describe(fix: Fix) -> str:
    line = edits.spelled(fix.target)
    script = parse(line)
    example = edits.edited(line, _apply(fix, Located(script, script.steps[0])) or [])
    return f"`{line}` needs `{edits.spelled(_added(fix))}` here: `{example}`."


# Which fields to ask for is the agent's choice.
KIND = FixKind(
    "added-flag",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_automatic=lambda fix: "--json" not in fix.new,
    is_choice=True,
    lasts=True,
)
