"""Turns a failure and a later success into advice. No advice is better than wrong advice."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from dejavu.core._causes import GENERAL_RULE, Failure, recognise, suspects
from dejavu.core._causes.rules import timeout
from dejavu.core._corrections import variants
from dejavu.core._corrections.difference import Difference, alike, is_flag
from dejavu.core._corrections.safety import may_offer
from dejavu.core._shell import Script, Step, parse

_LACKS_SOFTWARE = ("missing-program", "missing-module")
_BLAMES_A_WORD = ("missing-task", "unknown-subcommand", "unknown-field", "unknown-revision", "missing-path")
_BLAMES_THE_SETTING = ("wrong-directory", "missing-task", "missing-path", "missing-module", "timeout")
_BLAMES_NOTHING = ("command", GENERAL_RULE)
_MOST_COMMANDS = 12
_MOST_CHARS = 200


@dataclass(frozen=True, slots=True)
class _Mistake:
    blamed: Step
    cause: str
    subject: str
    error: str


def learn_correction(
    failed: Script, worked: Script, *, cause: str, subject: str, error: str, installs: Sequence[Script], edited: bool
) -> str | None:
    """How `worked` mends `failed`, worded to hold for other arguments; None unless it plainly is the fix.

    `installs` ran between the two calls, and `edited` says whether files changed between them.
    """
    mistake = _mistake(failed.source, cause, subject, error) if failed.parsed and worked.parsed else None
    if mistake is None:
        return None
    known = {step.source for step in failed.steps}
    earlier_steps = [earlier for script in installs for earlier in script.steps]
    for step in worked.steps[:_MOST_COMMANDS]:
        if _proves_anything(step, mistake) and (advice := _advice(mistake, step, earlier_steps, edited)):
            return advice if len(advice) <= _MOST_CHARS else None
        if step.source not in known:
            earlier_steps.append(step)
        edited = edited or step.change == "edit" or bool(step.writes)
    return None


@lru_cache(maxsize=16)
def _mistake(source: str, cause: str, subject: str, error: str) -> _Mistake | None:
    """Cached, since each of the next few successes is held against the same failure."""
    failed = parse(source)
    diagnosis = recognise(
        Failure("bash", failed, (error,), exit_code=None, timed_out=error == timeout.LINE, hidden=False)
    )
    blamed = (diagnosis and diagnosis.blamed) or (failed.main[0] if len(failed.main) == 1 else None)
    if blamed is None or blamed.role == "inert":
        return None
    # For a command pattern too, what the error shows decides which differences can matter.
    if diagnosis and cause == "command":
        return _Mistake(blamed, diagnosis.cause, diagnosis.subject, error)
    return _Mistake(blamed, cause, subject, error)


def _proves_anything(step: Step, mistake: _Mistake) -> bool:
    """With its exit status lost, a command shows only that a recognised error is gone, and only if errors show."""
    return not step.optional and not (step.status_lost and (step.silenced or mistake.cause in _BLAMES_NOTHING))


def _advice(mistake: _Mistake, step: Step, earlier_steps: Sequence[Step], edited: bool) -> str | None:
    repairs = [earlier for earlier in earlier_steps if _installs(earlier) or _activates(earlier)]
    if repairs and step.written == mistake.blamed.written:
        return _repair(mistake, repairs, edited)
    # After an install or an activation, there is no telling what made a variant work.
    return None if repairs else next(filter(None, _variants(mistake, step, edited)), None)


def _variants(mistake: _Mistake, step: Step, edited: bool) -> Iterator[str | None]:
    change, cause = Difference.between(mistake.blamed, step), mistake.cause
    # An edit can explain any success, except where the error blamed the command line itself.
    blames_line = (cause, mistake.subject) in suspects(mistake.blamed) or " -m " in mistake.subject
    if cause in _LACKS_SOFTWARE and (blames_line or (change.same_arguments and not edited)):
        yield variants.other_launcher(change)
    if cause == "unknown-flag":
        flag = mistake.subject.split()[-1]
        yield variants.other_flag(change, flag) or variants.moved_flag(change, flag)
    if cause in _BLAMES_A_WORD and (blames_line or not edited):
        yield variants.other_word(change, mistake.error)
    if edited:
        return
    if cause in _LACKS_SOFTWARE and blames_line:
        yield variants.other_test_runner(change)
    if cause in _BLAMES_THE_SETTING + _BLAMES_NOTHING:
        yield variants.other_setting(change)
    # `--no-watch` ends a wait in any call; `-k one_test` only picks less work for this one.
    if cause == "timeout" and all(map(is_flag, change.added)):
        yield variants.other_flags(change, mistake.error)
    if cause in _BLAMES_NOTHING:
        yield variants.other_word(change, mistake.error)
        yield variants.other_flags(change, mistake.error)
        if change.same_arguments and alike(step.program, mistake.blamed.program):
            yield variants.other_launcher(change)


def _repair(mistake: _Mistake, repairs: Sequence[Step], edited: bool) -> str | None:
    """The install or activation after which the same command worked."""
    if mistake.cause not in (*_LACKS_SOFTWARE, *_BLAMES_NOTHING, "unknown-subcommand", "unknown-flag", "missing-path"):
        return None
    names = re.findall(r"\w{3,}", mistake.subject.lower())[-1:]
    named = [
        earlier for earlier in repairs if any(name in word.lower() for name in names for word in earlier.words[1:])
    ]
    # With edits too in between, only an install that names the culprit gets the credit.
    if not (candidates := named or ([] if edited else repairs)) or not may_offer(
        candidates[-1].written, candidates[-1]
    ):
        return None
    earlier = candidates[-1]
    return f"Run `{shlex.join(earlier.written)}` first{', in the same call' if _activates(earlier) else ''}."


def _installs(earlier: Step) -> bool:
    return earlier.change == "install" and earlier.words[-1] != "update"


def _activates(earlier: Step) -> bool:
    return earlier.program in ("source", ".") or earlier.words[1:2] == ("activate",)
