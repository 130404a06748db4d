"""What came between a failure and the same work succeeding, where no other kind knows its shape."""

import re
from collections.abc import Iterator, Sequence

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.kinds.install import installs_what_is_declared
from dejavu.core._fixes.model import Edit, FixKind, Located
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._fixes.variables import is_safe_to_set
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import Checkout, joined
from dejavu.core._project.classify import classify
from dejavu.core._shell import Step, parse

_MOST_COMMANDS = 5


def is_known_preparation(at: Located) -> bool:
    """Whether the catalogue vouches for the step as something to run first."""
    classified = at.classified
    return (
        classified.effect in ("prepares", "builds") or classified.job == "format" or installs_what_is_declared(at.step)
    )


def _steps(commands: Sequence[str]) -> Iterator[Step]:
    for command in commands:
        yield from parse(re.sub(r"<\w+>", "some.file", command)).steps


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    """The error picks the calls that it is for. Steps to run first may serve any work of the same program."""
    work, wanted = compare.plain_work(at.step), parse(edits.spelled(fix.target)).steps[0]
    is_its_work = work == fix.target or (not fix.old and at.step.tool == wanted.tool and not at.step.reads)
    if not is_its_work or all(_is_in(at, step) for step in _steps(fix.new) if not step.usage.has("moves")):
        return None
    is_exact = fix.kind == RUN_FIRST.name and not any("<" in command for command in fix.new)
    return edits.run_first(at, fix.new) if is_exact else []


def _is_in(at: Located, wanted: Step) -> bool:
    words = {*wanted.assignments, *wanted.written} - {"some.file", "run"}
    return any(
        compare.plain_work(step) == compare.plain_work(wanted) and words <= {*step.assignments, *step.written}
        for step in at.script.steps[: at.step.index + 1]
        if step.program and wanted.program and (wanted.directory == "." or step.directory.endswith(wanted.directory))
    )


def _is_safe(fix: Fix) -> bool:
    return bool(fix.target and fix.new) and len(fix.old) <= 1 and may_be_told(fix.new)


def may_be_told(commands: Sequence[str]) -> bool:
    are_commands = all(parse(re.sub(r"<\w+>", "x", command)).parsed and "`" not in command for command in commands)
    return len(commands) <= _MOST_COMMANDS and are_commands and all(map(_may_be_told, _steps(commands)))


def _may_be_told(step: Step) -> bool:
    if why_barred(classify(step, Checkout(), ".")) or step.usage.inline or step.reads_pipe:
        return False
    if sets_up_toolchain(step):
        return True
    exported = step.arguments if step.tool == "export" else ()
    if not all(map(is_safe_to_set, (*step.assignments, *exported))):
        return False
    return step.effect != "installs" or installs_what_is_declared(step)


def premises_of_running(commands: Sequence[str]) -> Iterator[Premise]:
    """What a step writes must not be there to be lost."""
    for command in commands:
        yield Premise("command", re.sub(r" <\w+>", "", command))
    for step in _steps(commands):
        if step.job is None and not step.usage.has("only-adds"):
            yield from (Premise("path", joined(step.directory, path)) for path in step.writes)


def _recollect(fix: Fix) -> str:
    remedy = " && ".join(fix.new)
    if fix.old:
        return f"`{fix.old[0]}` has failed here before, and `{remedy}` then worked."
    return f"`{edits.spelled(fix.target)}` has failed here before, and then worked after `{remedy}`."


RUN_FIRST = FixKind(
    "run-first",
    None,
    _apply,
    describe=lambda fix: f"Run `{' && '.join(fix.new)}` before `{edits.spelled(fix.target)}`.",
    is_safe=lambda fix: _is_safe(fix) and not fix.old,
    strength="advice",
    premises=lambda fix: premises_of_running(fix.new),
    once=True,
)
RECOLLECTION = FixKind(
    "recollection",
    None,
    _apply,
    _recollect,
    _is_safe,
    strength="recollection",
    premises=lambda fix: premises_of_running(fix.new),
    once=True,
)
