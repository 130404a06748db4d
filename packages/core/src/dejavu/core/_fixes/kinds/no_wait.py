"""A known switch that keeps a pager, an editor or a watcher from waiting."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step, job_of, known, parse
from dejavu.core._shell.tables import names


class _Wait(NamedTuple):
    """One way in which a program waits for somebody who is not there."""

    what: str
    steps: str
    """Matches the program and subcommand of the steps that can wait so."""
    switches: Words
    """The first is the one to give when none has been seen to work."""


_PAGER, _EDITOR, _WATCHER = "a pager", "an editor", "changes to files"
_TESTS = "tests"
_WAITS = (
    _Wait(
        _PAGER,
        r"git (?:diff|log|show|branch|tag|blame|reflog|shortlog|grep|stash (?:list|show)|config|range-diff)",
        ("--no-pager", "-P", "GIT_PAGER=cat", "PAGER=cat", "GIT_PAGER=", "-c core.pager=cat"),
    ),
    _Wait(_PAGER, r"(?:systemctl|journalctl|loginctl)\b.*", ("--no-pager", "SYSTEMD_PAGER=cat", "SYSTEMD_PAGER=")),
    _Wait(_PAGER, r"gh .*", ("GH_PAGER=cat", "PAGER=cat", "GH_PAGER=")),
    _Wait(_PAGER, r"aws .*", ("--no-cli-pager", "AWS_PAGER=", "AWS_PAGER=cat")),
    _Wait(_PAGER, r"psql.*|man.*", ("PAGER=cat", "-P pager=off", "MANPAGER=cat")),
    _Wait(_EDITOR, r"git (?:merge|pull|revert|commit)", ("--no-edit", "GIT_EDITOR=true", "GIT_MERGE_AUTOEDIT=no")),
    _Wait(_EDITOR, r"git (?:rebase|cherry-pick|merge|revert)", ("GIT_EDITOR=true", "-c core.editor=true")),
    _Wait(_WATCHER, r"vitest", ("run", "--run", "--watch=false", "--no-watch", "CI=1", "CI=true")),
    _Wait(_WATCHER, _TESTS, ("CI=true", "CI=1", "--run", "--watchAll=false", "--watch=false", "--no-watch")),
)
_BEFORE_SUBCOMMAND = names("--no-pager -P -c")
_ASKS_FOR_TERMINAL = re.compile(r"(?i)\b(?:editor|pager|terminal|vim|nano|tty)\b")


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    if failed.lacks != "time" and not _ASKS_FOR_TERMINAL.search(failed.error):
        return None
    if failed.at.folder != worked.at.folder or compare.launcher(old) != compare.launcher(new):
        return None
    added = compare.only_in((*new.assignments, *new.arguments), (*old.assignments, *old.arguments, "--"))
    if compare.only_in(old.arguments, new.arguments):
        return None
    for wait in _waits(old):
        if " ".join(added) in wait.switches:
            return Fix(KIND.name, (old.tool, *old.subcommand), new=added)
    return None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step, switch = at.step, " ".join(fix.new)
    if (step.tool, *step.subcommand) != fix.target or not any(switch in wait.switches for wait in _waits(step)):
        return None
    if _is_variable(fix):
        return [] if at.shell else edits.prefix(step, f"{switch} ")
    if (fix.new[0] in _BEFORE_SUBCOMMAND and step.tool == "git") or fix.new == ("run",):
        return edits.insert_after(step, compare.program_index(step), fix.new)
    if step.tool == "npm":
        return edits.insert_after(step, len(step.written) - 1, fix.new if "--" in step.written else ("--", *fix.new))
    return edits.insert_after(step, compare.work_index(step), fix.new)


def _waits(step: Step) -> Iterator[_Wait]:
    """The ways in which this very step can still wait."""
    name = " ".join((step.tool, *step.subcommand))
    typed = f" {' '.join((*step.assignments, *step.arguments))} "
    for wait in _WAITS:
        is_for_step = _runs_tests(step) if wait.steps == _TESTS else re.fullmatch(wait.steps, name)
        switched_off = any(f" {switch} " in typed for switch in wait.switches)
        if is_for_step and not switched_off and _can_wait(wait, step):
            yield wait


def _runs_tests(step: Step) -> bool:
    runners = (*known.PACKAGE_SCRIPT_RUNNERS, "jest", "ng", "react-scripts")
    return step.tool in runners and (job_of(step) == "test" or step.subcommand == ("test",))


def _can_wait(wait: _Wait, step: Step) -> bool:
    if wait.what == _PAGER:
        return not (step.piped or step.substituted or step.writes)
    if wait.what == _WATCHER:
        return True
    # Accepting the message as it stands is right only where git has one ready.
    if "--continue" in step.arguments:
        return "--no-edit" not in wait.switches
    has_message = any(re.match(r"-\w*[mFC]|--(?:message|file|ff-only|abort|rebase)", word) for word in step.arguments)
    is_ready = step.subcommand != ("commit",) or "--amend" in step.arguments
    return "--no-edit" in wait.switches and is_ready and not has_message


def _is_variable(fix: Fix) -> bool:
    return fix.new[0][0].isupper()


def _wait_of(fix: Fix) -> _Wait | None:
    name, switch = " ".join(fix.target), " ".join(fix.new)
    fitting = (wait for wait in _WAITS if wait.steps == _TESTS or re.fullmatch(wait.steps, name))
    return next((wait for wait in fitting if switch in wait.switches), None)


def _describe(fix: Fix) -> str:
    name, wait = " ".join(fix.target), _wait_of(fix)
    step = parse(name).steps[0]
    changes = _apply(fix, Located(parse(name), step))
    example = edits.edited(name, changes) if changes else None
    if example is None:
        example = f"{' '.join(fix.new)} {name}" if _is_variable(fix) else f"{name} {' '.join(fix.new)}"
    return f"`{name}` waits for {wait.what if wait else 'input'} here. Use `{example}`."


def known_switch(step: Step) -> Fix | None:
    """The usual switch for a step that can wait, whether or not it has been seen to work."""
    wait = next(_waits(step), None)
    return Fix(KIND.name, (step.tool, *step.subcommand), new=tuple(wait.switches[0].split())) if wait else None


def _is_about_machine(fix: Fix) -> bool:
    wait = _wait_of(fix)
    return wait is not None and wait.what != _WATCHER


def _is_safe(fix: Fix) -> bool:
    return all(re.fullmatch(r"[\w:.-]+", word) for word in fix.target or ("",)) and _wait_of(fix) is not None


KIND = FixKind("no-wait", _propose, _apply, _describe, _is_safe, is_about_machine=_is_about_machine, lasts=True)
