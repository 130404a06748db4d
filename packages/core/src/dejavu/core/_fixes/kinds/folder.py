"""A read or a check run from the folder that holds its project."""

import re

from dejavu.core._causes.names import is_absolute, tidy
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._project.checkout import seen_from
from dejavu.core._shell import is_condition_of_a_change

_FOLDER_LACKS = ("folder", "task", "path", "module")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new, here, there = failed.step, worked.step, failed.at.folder, worked.at.folder
    if failed.lacks not in _FOLDER_LACKS or compare.work(old) != compare.work(new):
        return None
    # A viewer needs no project, and a file that it misses has a path as its fix.
    if old.reads and not old.subcommand:
        return None
    if failed.lacks == "folder" and not (old.usage.has("per-project") or old.usage.is_wrapped_by("per-project")):
        return None
    if old.assignments != new.assignments or not compare.do_same_harmless_job(failed, worked):
        return None
    if any(is_absolute(folder) or folder.startswith(("?", "..")) for folder in (here, there)):
        return None
    # Some other file would be found from any other folder, so only this one tells the fix's steps apart.
    is_about_file = failed.lacks in ("path", "module")
    if is_about_file and old.arguments != new.arguments:
        return None
    needed = (tidy(failed.word).split("/")[0],) if failed.lacks == "path" and failed.in_line else ()
    # Without its project file, a tool can run none of its checks.
    target = compare.launcher(old) if failed.lacks == "folder" and not old.reads else compare.work(old)
    return Fix(KIND.name, target, needed, (seen_from(here, there),))


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, (folder,) = at.step, fix.new
    is_its_check = compare.launcher(step) == fix.target and not step.reads and compare.is_harmless(at)
    if not (is_its_check or compare.is_harmless_run_of(fix.target, at)):
        return None
    # With no root, as for a recorded call that has no folder, the step may be in the right place already.
    if not at.root or compare.chooses_project(step) or is_condition_of_a_change(at.script, step):
        return None
    tops = [tidy(word).split("/")[0] for word in step.written]
    if at.exists(at.path_of(folder)) is False:
        return None
    if fix.old and (fix.old[0] not in tops or at.exists(at.path_of(fix.old[0]))):
        return None
    # An operand that counts from here would be wrong from there.
    names_files_here = any(
        top == folder.split("/")[0] or (top not in ("", ".", "...") and at.exists(at.path_of(top)))
        for top in tops[compare.work_index(step) + 1 :]
    )
    if names_files_here or at.shell or step.span is None:
        return []
    # In a subshell, so that the rest of the line and the next call run where they would have.
    end = step.spans[-1].end
    return [*edits.prefix(step, f"(cd {edits.spelled(fix.new)} && "), Edit(end, end, ")")]


def _is_safe(fix: Fix) -> bool:
    """Down into a part of the project, or up out of one. A neighbour is other work."""
    if len(fix.new) != 1 or not fix.target or "worktrees" in fix.new[0]:
        return False
    return bool(re.fullmatch(r"\.\.(?:/\.\.)*|\w[\w.@ -]*(?:/[\w@][\w.@ -]*)*", fix.new[0]))


def _describe(fix: Fix) -> str:
    name = edits.spelled(fix.target)
    return f"Run `{name}` from `{fix.new[0]}`: `cd {edits.spelled(fix.new)} && {name} ...`."


KIND = FixKind(
    "folder",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_choice=True,
    lasts=True,
    premises=lambda fix: [Premise("command", f"cd {edits.spelled(fix.new)} && {edits.spelled(fix.target)}")],
)
