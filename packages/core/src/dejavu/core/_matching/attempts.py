"""How a call differs from others of its pattern. Any such difference may be the agent's fix, which has to run."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from dejavu.core._causes import placement_of
from dejavu.core._causes.rules.repeated_error import STOPPED_BY_TIMEOUT
from dejavu.core._lifecycle.policy import has_failed_like
from dejavu.core._model.gates import COMMAND, Attempt, Gate, fingerprint
from dejavu.core._patterns.keys import Match
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.checkout import folder_of
from dejavu.core._regex import regex
from dejavu.core._session.changes import may_bring_software
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, parse

_VERSION = regex(r"v?\d+(\.\d+)+")
_NAMES_VERSION = regex(r"(?:\w[:@]|==|\b(?:use|install|version)[ =])<n>")
_QUOTED_VARIABLE = regex(r"""["']\$""")
_HINTS_AT_FOLDER = regex(
    r"(?i)director|folder|\b(?:found|missing|root|project|workspace|no such)\b|(?:not|n't) (?:find|locate|exist)"
    r"|\bno \S+\.\w"
)
_WORD = regex(r"\w{3,}")


def attempt_of(context: CallContext, script: Script, match: Match, *, portable: bool) -> Attempt:
    first = match.steps[0]
    inside = folder_of(context.call.cwd, context.place.worktree)
    folder = posixpath.normpath(folder_of(posixpath.join(inside, first.directory), context.place.worktree))
    earlier_steps = [earlier.signature for earlier in _preparation(match, script, portable)]
    setting = [
        "" if portable else folder,
        *(part for earlier in earlier_steps for part in (earlier.text, *earlier.values)),
    ]
    if match.signature is None:
        setting += _search_paths(first)
        if not match.argument:
            return Attempt(match.key, fingerprint(*setting), prepared=bool(earlier_steps))
        reader, further = placement_of(first, match.argument)
        values = (fingerprint(further)[:6],) if further else ()
        return Attempt(match.key, fingerprint(*setting, *reader), values, prepared=bool(earlier_steps))
    # The signature is the same for `a && b` and `a; b`, and for `$x` and `"$x"`.
    setting += [";" for step in match.steps[:-1] if step.unchecked]
    setting += [quote for step in match.steps for quote in _QUOTED_VARIABLE.findall(step.source)]
    return Attempt(
        match.key,
        fingerprint(*setting),
        tuple(fingerprint(value)[:6] for value in match.signature.values),
        prepared=bool(earlier_steps),
        folder=fingerprint(folder),
        line=_line_id(script.source),
    )


@lru_cache(maxsize=1)
def _line_id(source: str) -> str:
    """It is asked for once for each step that meets a gate."""
    return fingerprint(*(part for step in parse(source).steps for part in (step.source, *step.writes)))


def failed_attempt(attempt: Attempt, match: Match, result: CallResult, error: str) -> Attempt:
    """The attempt with what its error blames, and without what it does not."""
    if not (signature := match.signature):
        return attempt
    blames_value = (
        result.exit_code == STOPPED_BY_TIMEOUT
        or bool(_NAMES_VERSION.search(signature.text))
        or any(_VERSION.fullmatch(value) or _quotes(error, value) for value in signature.values)
    )
    return replace(
        attempt,
        blames_value=blames_value,
        folder=attempt.folder if _HINTS_AT_FOLDER.search(error) else "",
        line=attempt.line if _blames_the_line(match, result, error) else "",
    )


def is_the_fix(context: CallContext, script: Script, match: Match, gate: Gate) -> bool:
    """Whether a call that worked did so by differing from those that fail, and so says nothing about them."""
    failed = gate.evidence.attempts
    # What a real command repairs stays repaired, unlike a `cd` or an `export`.
    is_a_check = gate.pattern.kind == COMMAND and gate.pattern.ceiling != "blocking"
    if is_a_check or not failed or _follows_real_work(match, script):
        return False
    attempt = attempt_of(context, script, match, portable=gate.pattern.portable)
    # Values that no error blamed are no explanation: the command just works some of the time.
    if match.signature and not any(past.blames_value for past in failed):
        attempt = replace(attempt, values=failed[-1].values)
    return not has_failed_like(attempt, failed)


def _follows_real_work(match: Match, script: Script) -> bool:
    return any(earlier.role == "main" and not earlier.piped for earlier in _preparation(match, script, portable=False))


def _blames_the_line(match: Match, result: CallResult, error: str) -> bool:
    """Whether a `cd`, a filter or a redirection may be what failed, rather than the command."""
    if (blamed := result.diagnosis and result.diagnosis.blamed) and blamed not in match.steps:
        return True
    if not error:
        return match.steps[-1].piped
    return any(path in error for step in match.steps for path in step.writes)


def _preparation(match: Match, script: Script, portable: bool) -> Iterator[Step]:
    """The earlier commands of the line that might repair the cause."""
    target = match.steps[0]
    for step in script.steps:
        if step is target:
            return
        if _may_repair(step, target, needs_software=match.how == "cause" and portable):
            yield step


def _may_repair(step: Step, target: Step, *, needs_software: bool) -> bool:
    if "<code:" in step.signature.text and target.source in step.source:
        # `bash -c` around the command itself changes nothing, unlike `sudo bash -c`.
        return bool(step.assignments) or step.written != step.words
    if step.role == "setup":
        return not step.usage.has("moves") or target.directory == "?"
    if needs_software:
        return may_bring_software(step)
    gives_input = step.piped and step.role == "inert"
    return gives_input or bool(step.change) or (step.role == "main" and not step.diagnostic)


def _search_paths(step: Step) -> list[str]:
    return [assignment for assignment in step.assignments if assignment.partition("=")[0].endswith("PATH")]


def _quotes(error: str, value: str) -> bool:
    if " " in value:
        # Free text may be a query or a remote command, of which an error gives only the word at fault.
        return not set(_WORD.findall(value)).isdisjoint(_WORD.findall(error))
    return value in error and bool(re.search(rf"(?<!\d){re.escape(value)}(?!\d)", error))
