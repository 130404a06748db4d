"""The ways in which a step can wait for somebody who is not there, and the switches that keep it from that."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from dejavu.core._shell import known
from dejavu.core._shell.jobs import job_of
from dejavu.core._shell.model import Step
from dejavu.core._shell.tables import starts_with_any

WaitsFor = Literal["a pager", "an editor", "changes to files"]
PAGER: WaitsFor = "a pager"
EDITOR: WaitsFor = "an editor"
WATCHER: WaitsFor = "changes to files"
TESTS = "tests"


class Wait(NamedTuple):
    """One way in which a program waits."""

    what: WaitsFor
    steps: str
    """Matches the program and subcommand of the steps that can wait so, or is `TESTS`."""
    switches: tuple[str, ...]
    """The first is the one to give when none has been seen to work."""


WAITS = (
    Wait(
        PAGER,
        r"git (?:diff|log|show|branch|tag|blame|reflog|shortlog|grep|stash (?:list|show)|config|range-diff)",
        ("--no-pager", "-P", "GIT_PAGER=cat", "PAGER=cat", "GIT_PAGER=", "-c core.pager=cat"),
    ),
    Wait(PAGER, r"(?:systemctl|journalctl|loginctl)\b.*", ("--no-pager", "SYSTEMD_PAGER=cat", "SYSTEMD_PAGER=")),
    Wait(PAGER, r"gh .*", ("GH_PAGER=cat", "PAGER=cat", "GH_PAGER=")),
    Wait(PAGER, r"aws .*", ("--no-cli-pager", "AWS_PAGER=", "AWS_PAGER=cat")),
    Wait(PAGER, r"psql.*|man(?: .*)?", ("PAGER=cat", "-P pager=off", "MANPAGER=cat")),
    Wait(EDITOR, r"git (?:merge|pull|revert|commit)", ("--no-edit", "GIT_EDITOR=true", "GIT_MERGE_AUTOEDIT=no")),
    Wait(EDITOR, r"git (?:rebase|cherry-pick|merge|revert)", ("GIT_EDITOR=true", "-c core.editor=true")),
    Wait(WATCHER, r"vitest", ("run", "--run", "--watch=false", "--no-watch", "CI=1", "CI=true")),
    Wait(WATCHER, TESTS, ("CI=true", "CI=1", "--run", "--watchAll=false", "--watch=false", "--no-watch")),
)
_SEARCHES_HISTORY = re.compile(r"-[SGL]|--(?:follow|grep|contains)")
_NEEDS_NO_EDITOR = re.compile(r"-\w*[mFC]|--(?:message|file|ff-only|abort|quit|skip|rebase|squash|no-commit|fixup)")


def waits_of(step: Step) -> Iterator[Wait]:
    """The ways in which this very step can still wait."""
    name = " ".join((step.tool, *step.subcommand))
    typed = f" {' '.join((*step.assignments, *step.written))} "
    for wait in WAITS:
        is_for_step = _runs_tests(step) if wait.steps == TESTS else re.fullmatch(wait.steps, name)
        # The `run` of `npm run test` is no switch, and neither is that of a wrapper.
        is_switched_off = any(
            switch in step.arguments if switch == "run" else f" {switch} " in typed for switch in wait.switches
        )
        if is_for_step and not is_switched_off and _can_wait(wait, step):
            yield wait


def is_quick(step: Step) -> bool:
    """Whether the step's own work takes a moment, so that it can only run out of time by waiting."""
    if step.role != "main" or step.tool in known.QUICK_PROGRAMS:
        return True
    is_listed = starts_with_any((step.tool, *step.subcommand), known.QUICK_SUBCOMMANDS)
    return is_listed and not any(map(_SEARCHES_HISTORY.match, step.arguments))


def _runs_tests(step: Step) -> bool:
    if step.tool == "bun" and step.subcommand == ("test",):
        # That is its own runner, and not the package's script.
        return False
    runners = (*known.PACKAGE_SCRIPT_RUNNERS, "jest", "ng", "react-scripts", "craco")
    return step.tool in runners and (job_of(step) == "test" or step.subcommand == ("test",))


def _can_wait(wait: Wait, step: Step) -> bool:
    if wait.what == PAGER:
        return not (step.piped or step.substituted or step.writes)
    if wait.what == WATCHER:
        return True
    # Accepting the message as it stands is right only where git has one ready.
    if "--continue" in step.arguments:
        return "--no-edit" not in wait.switches
    is_ready = step.subcommand != ("commit",) or "--amend" in step.arguments
    return "--no-edit" in wait.switches and is_ready and not any(map(_NEEDS_NO_EDITOR.match, step.arguments))
