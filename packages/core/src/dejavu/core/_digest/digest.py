"""The briefing that a new session gets."""

from collections.abc import Iterable, Sequence

from dejavu.core._digest.lessons import lesson_lines
from dejavu.core._digest.model import Line, Rank, Source
from dejavu.core._gates.context import CallContext

MAX_LENGTH = 1_200
SOURCES: tuple[Source, ...] = (lesson_lines,)

_HEADING = "[dejavu] DIGEST: what works here, from earlier sessions."


def digest(context: CallContext) -> str:
    """Lines > rank > text. Empty when there is nothing to say."""
    lines = [line for source in SOURCES for line in source(context)]
    return _render(_ranked(lines))


def _ranked(lines: Iterable[Line]) -> list[Line]:
    ordered = sorted(lines, key=lambda line: (line.rank, line.turns), reverse=True)
    habits = [line for line in ordered if line.rank == Rank.HABIT]
    return [line for line in ordered if line not in habits[1:]]


def _render(lines: Sequence[Line]) -> str:
    text = _HEADING
    for said in dict.fromkeys(line.text for line in lines):
        if len(longer := f"{text}\n- {said}") <= MAX_LENGTH:
            text = longer
    return "" if text == _HEADING else text
