"""A known switch that keeps a pager, an editor or a watcher from waiting."""

import re
from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._catalogue import Wait, usage_of
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._regex import regex
from dejavu.core._shell import Step, parse
from dejavu.core._shell.waits import EDITOR, PAGER, waits_of

_ASKS_FOR_TERMINAL = regex(r"(?i)\b(?:editor|pager|terminal|vim|nano|tty)\b")
_RUNS_ONCE = regex(r"RUN +v\d")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if failed.lacks != "time" and not _ASKS_FOR_TERMINAL.search(failed.error):
        return None
    if failed.at.folder != worked.at.folder or compare.launcher(old) != compare.launcher(new):
        return None
    added = compare.only_in((*new.assignments, *new.arguments), (*old.assignments, *old.arguments, "--"))
    if compare.only_in(old.arguments, new.arguments):
        return None
    for wait in waits_of(old):
        if " ".join(added) in wait.switches:
            return Fix(KIND.name, (old.tool, *old.subcommand), new=added)
    return None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, switch = at.step, " ".join(fix.new)
    if (step.tool, *step.subcommand) != fix.target or not any(switch in wait.switches for wait in waits_of(step)):
        return None
    if _is_variable(fix):
        return [] if at.shell else edits.prefix(step, f"{switch} ")
    if fix.new[0] in step.usage.entry.leading_flags:
        return edits.insert_after(step, compare.program_index(step), fix.new)
    if step.usage.has("own-flags-anywhere"):
        return edits.insert_after(step, len(step.written) - 1, fix.new if "--" in step.written else ("--", *fix.new))
    return edits.insert_after(step, compare.work_index(step), fix.new)


def _is_variable(fix: Fix) -> bool:
    return fix.new[0][0].isupper()


def _wait_of(fix: Fix) -> Wait | None:
    return next((wait for wait in usage_of(fix.target).entry.waits if " ".join(fix.new) in wait.switches), None)


def _describe(fix: Fix) -> str:
    name, wait = " ".join(fix.target), _wait_of(fix)
    name = " ".join((name, *(wait.only_with if wait else ())))
    step = parse(name).steps[0]
    changes = _apply(fix, Located(parse(name), step))
    example = edits.edited(name, changes) if changes else None
    if example is None:
        example = f"{' '.join(fix.new)} {name}" if _is_variable(fix) else f"{name} {' '.join(fix.new)}"
    return f"`{name}` waits for {wait.on if wait else 'input'} here. Use `{example}`."


def known_switch(step: Step, runner: Step | None = None) -> Fix | None:
    """The usual switch for a step that can wait, whether or not it has been seen to work.

    `runner` is the step of its package script that runs the tests, if that is known.
    """
    if not (wait := next(waits_of(step), None)):
        return None
    switch = wait.switches[0]
    if runner and runner is not step and (own := next((each for each in waits_of(runner) if each.by_default), None)):
        # A package script passes a switch on to its runner.
        switch = next(each for each in own.switches if each in wait.switches)
    return Fix(KIND.name, (step.tool, *step.subcommand), new=tuple(switch.split()))


def watches_by_default(runner: Step, lines: Sequence[str]) -> bool:
    """Whether a test runner is one that watches, and was not told otherwise. Vitest says when it runs only once."""
    can_watch = any(wait.by_default for wait in waits_of(runner))
    return can_watch and not any(map(_RUNS_ONCE.match, lines))


def is_unseen_switch_for(known: LearnedFix, seen: LearnedFix) -> bool:
    """Whether `known` is the usual switch, never seen to work, for the steps for which `seen` has worked."""
    is_for_same_steps = replace(known.fix, new=seen.fix.new) == seen.fix and known.folders == seen.folders
    return known.fix.kind == KIND.name and not known.sessions and is_for_same_steps and known.shell == seen.shell


def _is_about_machine(fix: Fix) -> bool:
    wait = _wait_of(fix)
    return wait is not None and wait.on in (EDITOR, PAGER)


def _is_safe(fix: Fix) -> bool:
    return all(re.fullmatch(r"[\w:.-]+", word) for word in fix.target or ("",)) and _wait_of(fix) is not None


KIND = FixKind(
    "no-wait",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_about_machine=_is_about_machine,
    lasts=True,
    changes_only_form=always,
)
