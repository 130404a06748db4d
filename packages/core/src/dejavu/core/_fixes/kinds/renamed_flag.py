"""A flag spelled as the error itself suggests, for any command. The agent has to agree, so autofix never applies it."""

import re

from dejavu.core._causes.names import is_slip
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words, flag_name
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import adds_risk, drops_protection
from dejavu.core._shell import Step


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if failed.lacks != "flag" or not failed.suggested or not compare.in_same_setting(failed, worked):
        return None
    flag = flag_name(failed.word)
    renamed = [failed.suggested + word.removeprefix(flag) if flag_name(word) == flag else word for word in old.written]
    if sorted(renamed) != sorted(new.written):
        return None
    return Fix(KIND.name, _owner(old), (flag,), (failed.suggested,))


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, (old,) = at.step, fix.old
    if _owner(step) != fix.target:
        return None
    changes = []
    for word, (start, end) in zip(step.written, step.spans, strict=True):
        if flag_name(word) == old and edits.typed(at, start, end).startswith(old):
            changes.append(Edit(start, start + len(old), fix.new[0]))
    return changes or None


def _owner(step: Step) -> Words:
    """The first word after a program that is not known may be only something to work on."""
    is_guessed = step.subcommand and not step.usage.known.has_subcommands
    return compare.launcher(step) if is_guessed else compare.work(step)


def _is_safe(fix: Fix) -> bool:
    if not fix.target or len(fix.old) != 1 or len(fix.new) != 1:
        return False
    (old,), (new,) = fix.old, fix.new
    if adds_risk(new, instead_of=old) or drops_protection(old, replaced_by=new):
        return False
    return all(re.fullmatch(r"--?[A-Za-z][\w-]+", flag) for flag in (old, new)) and is_slip(old, new)


KIND = FixKind(
    "renamed-flag",
    _propose,
    _apply,
    describe=lambda fix: f"With `{edits.spelled(fix.target)}`, use `{fix.new[0]}` instead of `{fix.old[0]}`.",
    is_safe=_is_safe,
    depends_on_work=True,
    is_automatic=lambda _fix: False,
)
