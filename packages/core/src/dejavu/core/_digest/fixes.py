"""A learned fix as a line of the digest: where it holds, how else it may be said, and what it needs to stay true."""

import os
from dataclasses import replace

from dejavu.core._digest.model import Line, Wording
from dejavu.core._fixes import kind_of
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.kinds import (
    added_flag,
    already_there,
    folder,
    path,
    runner,
    task,
    test_runner,
    toolchain,
    variable,
)
from dejavu.core._model.fixes import ANY_FOLDER, Fix, LearnedFix
from dejavu.core._project.workspace import Workspace
from dejavu.core._recipes.setting import sourced_file
from dejavu.core._shell import parse

_REPLACING_KINDS = (runner.KIND, test_runner.SAME_FILES, test_runner.OWN_ARGUMENTS, task.KIND)
_ADDING_KINDS = (folder.KIND, variable.KIND, toolchain.KIND, added_flag.KIND)


def fix_line(line: Line, learned: LearnedFix) -> Line:
    """`line` has the fix's own description as its text."""
    fix, kind = learned.fix, kind_of(learned.fix)
    where = _folder_of(learned)
    line = replace(line, wordings=_wordings(fix), subject=spelled(fix.old or fix.target), is_learned=True)
    if where != "." and kind != already_there.KIND:
        return replace(line, text=f"In `{where}`: {line.text}")
    if kind in _REPLACING_KINDS and _is_check(command := spelled((*fix.target, *fix.new))):
        return replace(line, command=command, replaces=spelled((*fix.target, *fix.old)))
    # A folder may be learned for a whole program, such as `go`, and then holds for each of its checks.
    if kind == folder.KIND or (kind in _ADDING_KINDS and _is_check(spelled(fix.target))):
        return replace(line, command=spelled(fix.target))
    return line


def names_what_is_gone(workspace: Workspace, worktree: str, learned: LearnedFix) -> bool:
    """Whether the folder in which the fix holds, or a path that it brings in, is no longer there."""
    if not workspace.knows_files:
        return False
    start = os.path.join(worktree, _folder_of(learned))
    paths = (os.path.join(start, name) for name in (".", *_new_paths(learned.fix)))
    return not all(workspace.has_path(os.path.normpath(each)) for each in paths)


def _folder_of(learned: LearnedFix) -> str:
    """The folder that the fix's words count from."""
    holds_at_root = not learned.folders or not {".", ANY_FOLDER}.isdisjoint(learned.folders)
    return "." if holds_at_root else learned.folders[-1]


def _new_paths(fix: Fix) -> list[str]:
    kind = kind_of(fix)
    if kind in (path.KIND, folder.KIND):
        return list(fix.new)
    if kind == toolchain.KIND:
        return list(filter(None, map(sourced_file, fix.new)))
    # Windows finds `python.exe` by the name `python`, so a path with its separator is not looked for.
    return [word for word in fix.new if "/" in word and word[0] not in "~$"] if kind in _REPLACING_KINDS else []


def _wordings(fix: Fix) -> tuple[Wording, ...]:
    """None for a fix that only takes something out: a file that names it may be where the mistake comes from."""
    if not fix.new or fix.new == fix.old:
        return ()
    new, target = " ".join(fix.new), (" ".join(fix.target),) if fix.target else ()
    if not fix.old or kind_of(fix) in _ADDING_KINDS:
        return ((new, *target),)
    if kind_of(fix) in _REPLACING_KINDS:
        return ((" ".join((*fix.target, *fix.new)),),)
    return (new, " ".join(fix.old), *target), (f"use {new}",), (f"uses {new}",)


def _is_check(command: str) -> bool:
    return any(step.job is not None for step in parse(command).steps)
