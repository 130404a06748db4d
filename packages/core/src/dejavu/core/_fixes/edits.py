"""Edits to a line that leave all its other bytes as they are."""

import shlex
from collections.abc import Iterable, Sequence

from dejavu.core._fixes.model import Edit, Located
from dejavu.core._regex import regex
from dejavu.core._shell import Step

MOST_STEPS_CORRECTED = 40
"""A longer line gets the correction in words, since each corrected form of it has to be read and checked anew."""

_NEEDS_NO_QUOTES = regex(r"(?:[\w@%+=:,./~-]|\$(?:HOME|PWD|PATH)\b)+|\.\\[\w.\\-]+")
_BLANKS = b" \t"


def spelled(words: Iterable[str]) -> str:
    """The words as they have to be typed."""
    return " ".join(word if _NEEDS_NO_QUOTES.fullmatch(word) else shlex.quote(word) for word in words)


def replace(step: Step, start: int, count: int, words: Sequence[str]) -> list[Edit]:
    """Put `words` in the place of `count` of the step's written words. A redirection between those stays."""
    first, *others = step.spans[start : start + count]
    return [Edit(*first, spelled(words)), *(Edit(*span, "") for span in others)]


def insert_after(step: Step, index: int, words: Sequence[str]) -> list[Edit]:
    end = step.spans[index].end
    return [Edit(end, end, f" {spelled(words)}")]


def prefix(step: Step, text: str) -> list[Edit]:
    """Put `text` before the step and its assignments."""
    start = (*step.assignment_spans, *step.spans)[0].start
    return [Edit(start, start, text)]


def run_first(at: Located, commands: Sequence[str]) -> list[Edit]:
    """`commands && step`, unless an operator beside the step would then bind to those."""
    if at.step.reads_pipe or at.step.optional or at.shell:
        return []
    return prefix(at.step, "".join(f"{command} && " for command in commands))


def typed(at: Located, start: int, end: int | None = None) -> str:
    return at.script.source.encode()[start:end].decode()


def edited(line: str, edits: Iterable[Edit]) -> str | None:
    """The line with the edits made, or None if two of them overlap."""
    data, limit = line.encode(), len(line.encode())
    for start, end, text in sorted(set(edits), reverse=True):
        if end > limit:
            return None
        limit = start
        if not text and start < end:
            start, end = _with_its_blanks(data, start, end)
        data = data[:start] + text.encode() + data[end:]
    return data.decode()


def _with_its_blanks(data: bytes, start: int, end: int) -> tuple[int, int]:
    """A word that is taken out takes the blanks after it along or, if there are none, those before it."""
    after = data[end:]
    if blanks := len(after) - len(after.lstrip(_BLANKS)):
        return start, end + blanks
    return len(data[:start].rstrip(_BLANKS)), end
