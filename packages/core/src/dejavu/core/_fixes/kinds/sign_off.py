"""The sign-off that a commit hook asks for. It is a statement in the user's name, so autofix never makes it."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex

_COMMIT = ("git", "commit")
_FIX = Fix("sign-off", _COMMIT, new=("-s",))
_ASKS_FOR_IT = regex(r"(?i)sign(?:ed)?[ -]?off|\bDCO\b")
_SIGNS_OFF = regex(r"--signoff|-[aqv]*s[aqvm]*|(?s:.*)Signed-off-by:(?s:.*)")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if not any(map(_ASKS_FOR_IT.search, (failed.error, *failed.mentions))):
        return None
    if compare.work(worked.step) != _COMMIT or not any(map(_SIGNS_OFF.fullmatch, worked.step.arguments)):
        return None
    return _FIX


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    # A message that is reused or read from elsewhere may have its sign-off already.
    has_new_message = any(re.match(r"-[aqv]*m|--message", word) for word in step.arguments)
    if compare.work(step) != _COMMIT or not has_new_message or any(map(_SIGNS_OFF.fullmatch, step.arguments)):
        return None
    return edits.insert_after(step, compare.work_index(step), fix.new)


KIND = FixKind(
    _FIX.kind,
    _propose,
    _apply,
    describe=lambda _fix: "Commits here need a sign-off: put `-s` after `git commit`.",
    is_safe=lambda fix: fix == _FIX,
    is_automatic=lambda _fix: False,
    holds_in_any_folder=True,
    lasts=True,
)
