"""A learned fix as a line of the digest: where it holds, how else it may be said, and what it needs to stay true."""

from dataclasses import replace

from dejavu.core._digest.model import Line, Wording
from dejavu.core._fixes import kind_of
from dejavu.core._fixes.edits import spelled
from dejavu.core._fixes.kinds import (
    added_flag,
    already_there,
    demand,
    folder,
    remedy,
    runner,
    task,
    test_runner,
    toolchain,
    variable,
)
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._shell import parse

_REPLACING_KINDS = (runner.KIND, test_runner.SAME_FILES, test_runner.OWN_ARGUMENTS, task.KIND)
_ADDING_KINDS = (folder.KIND, variable.KIND, toolchain.KIND, added_flag.KIND)


def fix_line(line: Line, learned: LearnedFix, where: str) -> Line:
    """`line` has the fix's own description as its text."""
    fix, kind = learned.fix, kind_of(learned.fix)
    line = replace(line, wordings=_wordings(fix), subject=spelled(fix.old or fix.target), is_learned=True)
    if kind == demand.KIND:
        return replace(line, quoted=" ".join(fix.new))
    if kind in (remedy.RUN_FIRST, remedy.RECOLLECTION):
        line = _remedy_line(line, fix)
    if where != "." and kind != already_there.KIND:
        return replace(line, text=f"In `{where}`: {line.text}")
    if kind in _REPLACING_KINDS and _is_check(command := spelled((*fix.target, *fix.new))):
        return replace(line, command=command, replaces=spelled((*fix.target, *fix.old)))
    # A folder may be learned for a whole program, such as `go`, and then holds for each of its checks.
    if kind == folder.KIND or (kind in _ADDING_KINDS and _is_check(spelled(fix.target))):
        return replace(line, command=spelled(fix.target))
    return line


def _remedy_line(line: Line, fix: Fix) -> Line:
    """A recipe that has all its words says the same, in whatever order it sets its variables."""
    words = tuple(word for word in " ".join(fix.new).split() if word not in ("run", "&&", "export") and word[0] != "<")
    if not fix.old:
        return replace(line, command=fix.target[-1], wordings=(words,), subject=spelled(fix.target))
    failing = parse(spelled(fix.target)).steps[0]
    replaces = spelled((failing.program, *failing.subcommand))
    return replace(line, command=words[-1], wordings=(words,), subject="", replaces=replaces, is_recollection=True)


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
