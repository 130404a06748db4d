"""A path that is not there, taken out of the several that a search or a check was given."""

import re

from dejavu.core._causes.names import tidy
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._shell import is_condition_of_a_change


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks != "path" or not failed.in_line or not compare.is_small_edit(failed, worked):
        return None
    old, new = failed.step, worked.step
    # Searches are seldom repeated word for word.
    is_rest = compare.only_in(old.arguments, new.arguments) == (failed.word,) and set(new.arguments) < {*old.arguments}
    searches_on = old.usage.has("searches") and failed.word not in new.arguments and compare.file_indexes(new)
    return Fix(KIND.name, compare.work(old), (tidy(failed.word),)) if is_rest or searches_on else None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if not compare.is_harmless_run_of(fix.target, at) or at.exists(at.path_of(fix.old[0])):
        return None
    if is_condition_of_a_change(at.script, step):
        return None
    files = compare.file_indexes(step)
    missing = [index for index in files if tidy(step.written[index]) == fix.old[0]]
    # Of a program whose flags are not known, a word after one may be its value.
    is_search = step.usage.has("searches")
    others = [index for index in files if index not in missing and (is_search or step.written[index - 1][0:1] != "-")]
    if not (missing and others):
        return None
    return [edit for index in missing for edit in edits.replace(step, index, 1, ())]


def _is_safe(fix: Fix) -> bool:
    return bool(fix.target) and len(fix.old) == 1 and bool(re.fullmatch(r"[\w.][\w./-]*", fix.old[0])) and not fix.new


KIND = FixKind(
    "missing-operand",
    _propose,
    _apply,
    describe=lambda fix: (
        f"Leave out the path `{fix.old[0]}` when you run `{edits.spelled(fix.target)}`: it is not there."
    ),
    is_safe=_is_safe,
    lasts=True,
    premises=lambda fix: [Premise("path", fix.old[0])],
)
