"""A `cd` left out, because the shell is in that folder already."""

import re

from dejavu.core._causes.names import tidy
from dejavu.core._fixes import edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import known


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks != "folder" or not failed.word or failed.step.tool not in known.CHANGES_DIRECTORY:
        return None
    stayed = worked.at.folder == failed.at.folder and worked.step.role == "main"
    return Fix(KIND.name, ("cd",), (failed.word,)) if stayed else None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, target = at.step, fix.old[0]
    if step.written[:1] != ("cd",) or tuple(map(tidy, step.arguments)) != fix.old or not step.span:
        return None
    if not f"/{at.folder}".endswith(f"/{target}") or at.exists(at.path_of(target)):
        return None
    joined = re.match(r"[ \t]*(?:&&|;|\n)\s*(?=[^\s)}#])", edits.typed(at, step.span.end))
    return [Edit(step.span.start, step.span.end + joined.end(), "")] if joined else []


def _describe(fix: Fix) -> str:
    folder = fix.old[0]
    return f"A `cd` lasts from call to call. Once the shell is already in `{folder}`, leave out `cd {folder}`."


KIND = FixKind(
    "already-there",
    _propose,
    _apply,
    _describe,
    is_safe=lambda fix: len(fix.old) == 1 and fix.old[0] != "..",
    looked_up_by=lambda _fix: "cd",
    lasts=True,
)
