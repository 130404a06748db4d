"""Finds the lines of output that are worded in a given way."""

import re
import shlex
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from dejavu.core._causes.model import Failure
from dejavu.core._causes.names import is_slip
from dejavu.core._regex import regex
from dejavu.core._shell import Step, parse

QUOTE = r"[`'\"\u2018\u2019]?"
# Every cause's wording holds one of these, so that the many lines without any cost one search each.
_COMPLAINT = regex(
    r"not|n't|no |unknown|unrecogni|unexpected|unsupported|unmatched|undefined|unable|invalid|illegal|missing|bad "
    r"|denied|error|fatal|failed|ignored|expects|extra |unterminated|could|accepts|read-only|require|reserved"
    r"|manage|disabled|must|expected a |reject|refus|should|need|problem"
)
_MOST_COMPLAINTS = 24


@cache
def compiled(wording: str) -> re.Pattern[str]:
    """Compiled when first needed: a hook that is answered in-process would pay for all of them at import."""
    return re.compile(wording)


@lru_cache(maxsize=4)
def complaints(lines: tuple[str, ...]) -> tuple[str, ...]:
    found = [line for line in dict.fromkeys(lines) if _COMPLAINT.search(line.lower())]
    del found[_MOST_COMPLAINTS // 2 : -_MOST_COMPLAINTS // 2]
    return tuple(found)


def matches(failure: Failure, wordings: Sequence[str]) -> Iterator[re.Match[str]]:
    """Each match of a wording in the output, from the top. `match.string` is the line."""
    for line in complaints(failure.lines):
        for wording in wordings:
            if match := compiled(wording).search(line):
                yield match


def suggestion(failure: Failure, step: Step, wrong: str) -> str:
    """What the tool itself offers in place of `wrong`, or "".

    Tools offer their nearest name however far that is, as `deploy` for `deploy:staging`, so only a slip counts.
    A slip can be one letter from `git reset`, so another subcommand or task has to change nothing as well.
    """
    offer = re.search(
        r"(?i)(?:did you mean(?: this| one of these| to use)?|most similar commands? (?:is|are)|similar \w+ exists"
        r"|(?:maybe|perhaps) you meant|possible options?)[?:]?\s+(?:npm run )?[`'\"]?(-{0,2}\w[\w:-]*)"
        r"(?=[`'\"?),]|\.?$| #)",
        "\n".join(failure.lines),
        re.MULTILINE,
    )
    if not offer:
        return ""
    name = offer[1]
    if wrong.startswith("--") and not name.startswith("-"):
        name = f"--{name}"
    meant = parse(shlex.join(name if word == wrong else word for word in step.written))
    if not (wrong.startswith("-") or all(step.is_harmless for step in meant.steps)):
        return ""
    return name if is_slip(wrong, name) else ""
