"""A `cd` left out, because the shell is in that folder already."""

from dejavu.core._catalogue import HARMLESS
from dejavu.core._causes.names import is_absolute, tidy
from dejavu.core._fixes import edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex

_FIX = Fix("already-there", ("cd",))
_UP_TO_NEXT_STEP = regex(r"[ \t]*(?:&&|;|\n)\s*(?=[^\s)}#])")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    stayed = worked.at.folder == failed.at.folder and worked.step.role == "main"
    return _FIX if failed.lacks == "folder" and failed.word and stayed else None


def _apply(_fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if step.written[:1] != ("cd",) or len(step.arguments) != 1 or not step.span:
        return None
    target = tidy(step.arguments[0])
    if target in (".", "..") or is_absolute(at.folder) or not f"/{at.folder}".endswith(f"/{target}"):
        return None
    if at.exists(at.path_of(target)):
        return None
    # An earlier step may make the folder, and the failing `cd` is what keeps a later one from acting on this one.
    changing = next((each for each in at.script.steps if at.beside(each).classified.effect not in HARMLESS), None)
    if changing:
        return None if changing.index < step.index else []
    joined = _UP_TO_NEXT_STEP.match(edits.typed(at, step.span.end))
    return [Edit(step.span.start, step.span.end + joined.end(), "")] if joined else []


KIND = FixKind(
    _FIX.kind,
    _propose,
    _apply,
    describe=lambda _fix: "Leave out `cd FOLDER` when the shell is already in it: a `cd` lasts from call to call.",
    is_safe=lambda fix: fix == _FIX,
    is_about_machine=lambda _fix: True,
    looked_up_by=lambda _fix: "cd",
    lasts=True,
)
