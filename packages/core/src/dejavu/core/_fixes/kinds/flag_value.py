"""Another value for a flag that says what to show or how, when the error refuses the one that it had."""

import re

from dejavu.core._catalogue import VOCABULARY
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex

_REFUSES = regex(r"(?i)invalid|unknown|unrecogni[sz]ed|unsupported|not a valid|must be one of")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if not _REFUSES.search(failed.error) or not compare.is_small_edit(failed, worked):
        return None
    old, new = _split(failed.step.arguments), _split(worked.step.arguments)
    differences = [index for index, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
    if len(old) != len(new) or len(differences) != 1 or differences == [0]:
        return None
    (index,) = differences
    if not re.search(rf"(?<!\w){re.escape(old[index])}(?!\w)", failed.error):
        return None
    return Fix(KIND.name, compare.work(failed.step), (old[index - 1], old[index]), (old[index - 1], new[index]))


def _split(words: compare.Words) -> list[str]:
    return [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    written = at.step.written
    if not compare.is_harmless_run_of(fix.target, at):
        return None
    for index, word in enumerate(written):
        if word == "=".join(fix.old):
            return edits.replace(at.step, index, 1, ("=".join(fix.new),))
        if written[index : index + 2] == fix.old:
            return edits.replace(at.step, index + 1, 1, fix.new[1:])
    return None


def _is_safe(fix: Fix) -> bool:
    if not (fix.target and len(fix.old) == len(fix.new) == 2 and fix.old[0] == fix.new[0]):
        return False
    is_plain = VOCABULARY.pattern("presenting_flag").fullmatch(fix.old[0]) and re.fullmatch(r"\w[\w-]*", fix.new[1])
    return bool(is_plain) and fix.old != fix.new and compare.stays_harmless(fix.target, fix.new)


def _describe(fix: Fix) -> str:
    return f"With `{edits.spelled(fix.target)}`, use `{edits.spelled(fix.new)}` instead of `{edits.spelled(fix.old)}`."


KIND = FixKind("flag-value", _propose, _apply, _describe, _is_safe, is_choice=True)
