"""Ties a line of output to the command that caused it. Error text alone proves nothing: it may be a printed log."""

import re
from collections.abc import Sequence

from dejavu.core._causes.model import Failure
from dejavu.core._causes.names import base_name, is_absolute, tidy, tool
from dejavu.core._regex import regex
from dejavu.core._shell import Step

MOST_STEPS = 200
"""A cause is looked for in this many steps of a line, before the call as after it."""
_LOG = regex(r"\.(?:log|out|output)\b(?![(.])|\bjournalctl\b")
_ALL_PASSED = regex(r"(?i)^(?!.*(?:fail|error)).*\b\d+ (?:tests? )?pass(?:ed|ing)\b|^(?:OK|PASS)$|^ok\s")


def steps(failure: Failure) -> tuple[Step, ...]:
    return failure.script.steps[:MOST_STEPS] if failure.script else ()


def only(candidates: Sequence[Step]) -> Step | None:
    """The first candidate, if all are the same tool. With several tools to choose from, none is blamed."""
    return candidates[0] if len({tool(step) for step in candidates}) == 1 else None


def running(failure: Failure, *programs: str) -> list[Step]:
    return [step for step in steps(failure) if step.program in programs]


def given(failure: Failure, word: str) -> list[Step]:
    """The commands that have `word` as an argument, alone or on either side of `=`."""
    return [
        step
        for step in steps(failure)
        if any(word == argument or word in argument.split("=", 1) for argument in step.written[1:])
    ]


def mentioning(failure: Failure, path: str) -> list[Step]:
    """The commands that name `path`. An error gives it in full where the call had `~`, a variable or a `cd`."""
    name = base_name(path) if is_absolute(path) else tidy(path)
    mention = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])")
    return [step for step in steps(failure) if name and mention.search(step.source.replace("\\", "/"))]


def shows_file(step: Step) -> bool:
    """Whether it is a plain viewer or filter, whose arguments are paths and patterns."""
    return step.role in ("filter", "inert") or "shows-text" in step.usage.known.traits


def speakers(failure: Failure) -> list[Step]:
    """The commands that may be behind an error which names nothing in the call. None, if it may be printed text."""
    main = failure.script.main[:MOST_STEPS] if failure.script else ()
    if failure.hidden and (any(map(_shows_text, main)) or any(map(_ALL_PASSED.search, failure.lines[-1:]))):
        return []
    return [step for step in main if not shows_file(step)]


def _shows_text(step: Step) -> bool:
    has_viewing_verb = step.usage.has("shows-text") or any(
        word in ("log", "logs", "show", "view") for word in step.subcommand
    )
    return not step.writes and (shows_file(step) or has_viewing_verb or bool(_LOG.search(step.source)))
