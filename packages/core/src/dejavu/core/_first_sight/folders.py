"""The part of the project that has the script or the project file which a step missed."""

import posixpath

from dejavu.core._causes import Diagnosis
from dejavu.core._first_sight.model import MOST_NAMED, Hint, listed
from dejavu.core._fixes import Located, compare, edits_for, is_safe
from dejavu.core._fixes.kinds import folder as folder_fix
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import seen_from
from dejavu.core._project.classify import classify

_MOST_READ = 40


def for_task(at: Located, diagnosis: Diagnosis) -> Hint | None:
    folders = _folders_with(at, at.step.usage.entry.task_files) if diagnosis.in_line else []
    having = (
        [each for each in folders if classify(at.step, at.checkout, each).tasks] if len(folders) <= _MOST_READ else []
    )
    return _hint(at, having, f"`{diagnosis.word}` is not defined here, but in")


def for_project_file(at: Located, diagnosis: Diagnosis) -> Hint | None:
    name = diagnosis.subject.removeprefix("no ")
    folders = _folders_with(at, (name,)) if diagnosis.in_line else []
    return _hint(at, folders, f"There is no `{name}` here, but in")


def _folders_with(at: Located, names: tuple[str, ...]) -> list[str]:
    found = (posixpath.dirname(path) or "." for name in names[:2] for path in at.checkout.files_named(name))
    return [folder for folder in dict.fromkeys(found) if folder != at.folder]


def _hint(at: Located, folders: list[str], fact: str) -> Hint | None:
    """Another folder would be another target for a step that may change things."""
    there = [classify(at.step, at.checkout, folder) for folder in folders[: MOST_NAMED + 1]]
    if not 0 < len(there) <= MOST_NAMED or compare.chooses_project(at.step):
        return None
    if not all(each.is_harmless and not why_barred(each) for each in there):
        return None
    typed = [seen_from(at.folder, folder) for folder in folders]
    fix = Fix(folder_fix.KIND.name, compare.work(at.step), new=(typed[0],))
    changes = edits_for(fix, at) if len(typed) == 1 and is_safe(fix) else None
    return Hint(f"{fact} {listed(typed)}.", changes or ())
