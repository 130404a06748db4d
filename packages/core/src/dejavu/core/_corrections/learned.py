"""Turns a failure and a later success into advice. No advice is better than wrong advice."""

import re
import shlex
from collections.abc import Iterator, Sequence

from dejavu.core._causes import Failure, recognise, suspects
from dejavu.core._corrections import variants
from dejavu.core._corrections.difference import Difference, is_flag
from dejavu.core._corrections.safety import may_offer
from dejavu.core._shell import Command, Script

_LACKS_SOFTWARE = ("missing-program", "missing-module")
_BLAMES_A_WORD = ("missing-task", "unknown-subcommand", "unknown-field", "unknown-revision", "missing-path")
_BLAMES_THE_SETTING = ("wrong-directory", "missing-task", "missing-path", "missing-module")
_BLAMES_NOTHING = ("command", "repeated-error")
_MOST_COMMANDS = 12
_MOST_CHARS = 200


def learn_correction(
    failed: Script, worked: Script, *, cause: str, subject: str, error: str, installs: Sequence[Script], edited: bool
) -> str | None:
    """How `worked` mends `failed`, worded to hold for other arguments; None unless it plainly is the fix.

    `installs` ran between the two calls, and `edited` says whether files changed between them.
    """
    if not (failed.parsed and worked.parsed):
        return None
    finding = recognise(Failure("bash", failed, (error,), exit_code=None, timed_out=False, hidden=False))
    culprit = finding.culprit if finding else None
    if not (culprit := culprit or (failed.main[0] if len(failed.main) == 1 else None)):
        return None
    # What the error shows of a command pattern says which differences can matter.
    kind = finding.cause if finding and cause == "command" else cause
    subject = finding.subject if finding and cause == "command" else subject
    for command in worked.commands[:_MOST_COMMANDS]:
        if not _proves_anything(command, kind):
            continue
        change = Difference.between(culprit, command)
        if culprit.written == command.written:
            steps = [step for script in installs for step in script.commands] + _steps_added(failed, worked, command)
            advice = _earlier_step(steps, kind, subject, edited)
        else:
            advice = None
        if not advice and not installs:
            advice = next(filter(None, _variants(change, kind, subject, error, edited)), None)
        if advice and len(advice) <= _MOST_CHARS:
            return advice
    return None


def _proves_anything(command: Command, kind: str) -> bool:
    """With its exit status lost, a command shows only that a recognised error is gone, and only if errors show."""
    status_lost = command.piped or command.unchecked
    return not command.optional and not (status_lost and (command.silenced or kind in _BLAMES_NOTHING))


def _variants(change: Difference, kind: str, subject: str, error: str, edited: bool) -> Iterator[str | None]:
    # An edit can explain any success, except where the error blamed the command line itself.
    blames_line = (kind, subject) in suspects(change.old) or " -m " in subject
    if kind in _LACKS_SOFTWARE and blames_line:
        yield variants.other_launcher(change) or variants.other_test_runner(change)
    if kind == "unknown-flag":
        yield variants.other_flag(change, subject.split()[-1])
    if edited and not blames_line:
        return
    if kind in _BLAMES_A_WORD + _BLAMES_NOTHING:
        yield variants.other_word(change, error)
    if kind in _LACKS_SOFTWARE + _BLAMES_NOTHING and change.same_arguments:
        yield variants.other_launcher(change)
    if kind in _BLAMES_THE_SETTING + _BLAMES_NOTHING and not subject.startswith("cd "):
        yield variants.other_setting(change)
    if kind in _BLAMES_NOTHING:
        yield variants.other_flags(change)


def _steps_added(failed: Script, worked: Script, command: Command) -> list[Command]:
    known = {step.written for step in failed.commands}
    return [step for step in worked.commands[: worked.commands.index(command)] if step.written not in known]


def _earlier_step(steps: Sequence[Command], kind: str, subject: str, edited: bool) -> str | None:
    """The install or activation after which the same command worked."""
    if kind not in (*_LACKS_SOFTWARE, *_BLAMES_NOTHING, "unknown-subcommand", "missing-path"):
        return None
    steps = [step for step in steps if step.change == "install" or _activates(step)]
    name = re.split(r"[./]", subject.removesuffix(" (run indirectly)").split()[-1].lower())[0]
    named = [step for step in steps if name and any(name in word.lower() for word in step.words[1:])]
    # An install of some other package is a coincidence; one of the project's own dependencies may not be.
    general = [step for step in steps if not edited and (_activates(step) or not _names_packages(step))]
    for step in reversed(named or general):
        if may_offer(step.written, step):
            return f"Run `{shlex.join(step.written)}` first{', in the same call' * _activates(step)}."
    return None


def _activates(step: Command) -> bool:
    return step.program in ("source", ".") or step.words[1:2] == ("activate",)


def _names_packages(install: Command) -> bool:
    operands = [word for word in install.words[1 + len(install.subcommand) :] if not is_flag(word)]
    return any(not re.search(r"^\.|\.(?:txt|toml|ya?ml)$", word) for word in operands)
