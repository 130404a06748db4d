"""A field that a query does not have, taken out of its list or replaced by the one that was meant."""

import re

from dejavu.core._causes.names import is_slip
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks != "field" or not failed.in_line or not compare.is_small_edit(failed, worked):
        return None
    old, new = _fields(failed.step), _fields(worked.step)
    if failed.word in new or not new:
        return None
    added = compare.only_in(new, old)
    meant = added if len(added) == 1 and _is_meant_by(added[0], failed.word) else ()
    if len(old) == 1 and not meant:
        return None
    return Fix(KIND.name, compare.work(failed.step), (failed.word,), meant)


def _is_meant_by(name: str, wrong: str) -> bool:
    return is_slip(wrong, name) or name.startswith(wrong)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    fields = _fields(at.step)
    if not compare.is_harmless_run_of(fix.target, at) or fix.old[0] not in fields:
        return None
    kept = dict.fromkeys(name for field in fields for name in (fix.new if field == fix.old[0] else (field,)))
    # A filter that reads the field would quietly find nothing.
    if not kept or len(re.findall(rf"\b{re.escape(fix.old[0])}\b", at.script.source)) > 1:
        return []
    index = _list_index(at.step)
    flag = "--json=" if at.step.written[index].startswith("--json=") else ""
    return edits.replace(at.step, index, 1, (flag + ",".join(kept),))


def _list_index(step: Step) -> int:
    for index, word in enumerate(step.written):
        if word.startswith("--json=") or (index and step.written[index - 1] == "--json"):
            return index
    return 0


def _fields(step: Step) -> list[str]:
    index = _list_index(step)
    return step.written[index].removeprefix("--json=").split(",") if index else []


def _describe(fix: Fix) -> str:
    lacks = f"`{edits.spelled(fix.target)} --json` has no field `{fix.old[0]}`"
    return f"{lacks}: use `{fix.new[0]}`." if fix.new else f"{lacks}: leave it out."


def _is_safe(fix: Fix) -> bool:
    return len(fix.old) == 1 >= len(fix.new) and all(word.isalnum() for word in (*fix.old, *fix.new))


KIND = FixKind("field", _propose, _apply, _describe, _is_safe, is_about_machine=lambda _fix: True, lasts=True)
