"""The folder that a whole family of paths is really in: `src/shop/` for `shop/`."""

import posixpath

from dejavu.core._causes.names import is_absolute
from dejavu.core._fixes import compare
from dejavu.core._fixes.kinds import path
from dejavu.core._fixes.model import Edit, FixKind, Located
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._project.premises import YES


def behind(fix: Fix) -> Fix | None:
    """What the fix of one file's path suggests of its neighbours."""
    old, new = (words[0].split("/") for words in (fix.old, fix.new))
    if old[-1] != new[-1] or len(old) == 1:
        return None
    while (
        old[-1] == new[-1]
        and len(old) > 1
        and len(new) > 1
        and (old[-2] == new[-2] or old[-1] == fix.old[0].rpartition("/")[2])
    ):
        old, new = old[:-1], new[:-1]
    found = Fix(KIND.name, (), ("/".join(old),), ("/".join(new),))
    return found if _is_safe(found) and found.old != fix.old else None


def for_file(fix: Fix, file: str) -> Fix | None:
    """The fix of one path under the prefix."""
    if not file.startswith(f"{fix.old[0]}/"):
        return None
    return path.between(file, posixpath.join(fix.new[0], file.removeprefix(f"{fix.old[0]}/")))


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    words = (at.step.written[index] for index in compare.file_indexes(at.step))
    fixes = filter(None, (for_file(fix, at.path_of(word)) for word in words if at.root or not is_absolute(word)))
    return [edit for each in fixes for edit in path.KIND.apply(each, at) or ()] or None


def _is_safe(fix: Fix) -> bool:
    if not len(fix.old) == len(fix.new) == 1 or fix.new[0].startswith(f"{fix.old[0]}/"):
        return False
    return path.between(f"{fix.old[0]}/a.py", f"{fix.new[0]}/a.py") is not None


KIND = FixKind(
    "path-prefix",
    None,
    _apply,
    describe=lambda fix: f"There is no folder `{fix.old[0]}`: its files are in `{fix.new[0]}`.",
    is_safe=_is_safe,
    looked_up_by=lambda fix: fix.old[0].partition("/")[0],
    holds_in_any_folder=True,
    is_certain=True,
    is_choice=True,
    lasts=True,
    premises=lambda fix: [Premise("path", fix.old[0], "", "."), Premise("path", fix.new[0], YES, ".")],
)
