"""A switch that no list knows, which made a check end where it had been seen to finish and then wait."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import flag_name
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import adds_risk

_MOST_SWITCHES = 2


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if not failed.waited or failed.at.folder != worked.at.folder or compare.plain_work(old) != compare.plain_work(new):
        return None
    if compare.only_in(old.arguments, (*new.arguments, "run")) or compare.only_in(old.assignments, new.assignments):
        return None
    variables = compare.only_in(new.assignments, old.assignments)
    arguments = compare.only_in(compare.given(new), old.arguments)
    # `old` says which of the new words stand before the command.
    fix = Fix(KIND.name, compare.plain_work(old), variables, (*variables, *arguments))
    # Any other change may still be recollected.
    return fix if _is_safe(fix) else None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, arguments = at.step, fix.new[len(fix.old) :]
    if compare.plain_work(step) != fix.target or not compare.is_harmless(at):
        return None
    if any(_is_switch(word) for word in (*step.assignments, *compare.given(step))):
        return None
    if at.shell and fix.old:
        return []
    arguments = tuple(word for word in arguments if word != "--" or "--" not in step.written)
    before = edits.prefix(step, f"{' '.join(fix.old)} ") if fix.old else []
    return before + (edits.insert_after(step, len(step.written) - 1, arguments) if arguments else [])


def _is_switch(word: str) -> bool:
    name = flag_name(word)
    is_plain = re.fullmatch(r"(?:--[\w-]+|\w+(?==))(?:=\w{1,8})?", word) and not adds_risk(name)
    return bool(is_plain) and VOCABULARY.names("keeps_going", name)


def _is_safe(fix: Fix) -> bool:
    switches = [word for word in fix.new if word != "--"]
    is_whole = bool(fix.target) and 0 < len(switches) <= _MOST_SWITCHES and fix.new[: len(fix.old)] == fix.old
    return is_whole and all(map(_is_switch, switches)) and all(re.match(r"\w+=", word) for word in fix.old)


def _describe(fix: Fix) -> str:
    example = edits.spelled((*fix.old, *fix.target, *fix.new[len(fix.old) :]))
    return f"`{edits.spelled(fix.target)}` does its work and then waits. Use `{example}`."


KIND = FixKind(
    "ends-hang",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_choice=True,
    lasts=True,
    premises=lambda fix: compare.leads_to(*fix.target),
)
