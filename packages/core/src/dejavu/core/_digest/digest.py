"""The briefing that a new session gets."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from dejavu.core._digest.instructions import Instructions
from dejavu.core._digest.lessons import lesson_lines
from dejavu.core._digest.merging import merged
from dejavu.core._digest.model import Line, Rank, Source, worth
from dejavu.core._digest.notes import with_note_lines
from dejavu.core._digest.recipes import recipe_lines
from dejavu.core._digest.rules import rule_lines
from dejavu.core._model.calls import InstructionFiles
from dejavu.core._session.context import CallContext
from dejavu.core._session.follow_ups import count_briefing

MAX_LENGTH = 1_200
SOURCES: tuple[Source, ...] = (rule_lines, recipe_lines, lesson_lines)

_HEADING = "[dejavu] DIGEST: what works here, from earlier sessions. Paths count from the project's root."
_BULLET = "\n- "


@dataclass(frozen=True, slots=True)
class Digest:
    """The lines that a session is told, in order."""

    lines: tuple[Line, ...] = ()

    @property
    def text(self) -> str:
        """Empty when there is nothing to say."""
        return _BULLET.join((_HEADING, *(line.text for line in self.lines))) if self.lines else ""


def digest(context: CallContext) -> str:
    """The text for a session that will get it, which is logged. Empty when there is nothing to say."""
    composed = compose(context)
    if composed.lines:
        keys = " ".join(key for line in composed.lines for key in line.keys)
        scope, count = context.place.project.id, len(composed.lines)
        context.store.log("briefed", context.now, scope=scope, session=context.session, lines=count, keys=keys)
        count_briefing(context, keys.split())
    return composed.text


def compose(context: CallContext, readers: Sequence[InstructionFiles] = ()) -> Digest:
    """Lines > those not written down already > merged > those that fit > in order of worth.

    With the `readers` of several hosts, it has whatever would be news in any of them.
    """
    readers = readers or [context.abilities.instructions]
    instructions = [Instructions(context.workspace, context.place, files) for files in readers]

    def is_news(line: Line) -> bool:
        return not all(each.say(line) for each in instructions)

    lines = [line for source in SOURCES for line in _best_news(source(context), is_news)]
    chosen = with_note_lines(context, _fitting(merged(lines)), is_news, MAX_LENGTH - len(_HEADING), _BULLET)
    return Digest(tuple(_in_order(chosen)))


def project_lines(context: CallContext, keeps: Callable[[Line], bool]) -> list[Line]:
    """Every line that `keeps` lets through, whatever the instruction files say."""
    lines = [line for source in SOURCES for line in source(context) if keeps(line)]
    return _in_order(merged(lines))


def _best_news(lines: Iterable[Line], is_news: Callable[[Line], bool]) -> Iterator[Line]:
    """Enough to fill a digest even if some are merged. To check a line against the files is what takes time."""
    room = MAX_LENGTH * 1.25
    for line in lines:
        if is_news(line):
            yield line
            room -= len(_BULLET + line.text)
        if room < 0:
            return


def _in_order(lines: Iterable[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.rank, line.turns), reverse=True)


def _fitting(lines: Iterable[Line]) -> list[Line]:
    room = MAX_LENGTH - len(_HEADING)
    chosen = []
    for line in sorted(lines, key=lambda line: worth(line.rank, line.turns), reverse=True):
        length = len(_BULLET + line.text)
        if length <= room:
            room -= length
            chosen.append(line)
        if line.rank == Rank.HABIT:
            # One is enough, and only habits are left.
            break
    return [] if all(line.rank == Rank.HABIT for line in chosen) else chosen
