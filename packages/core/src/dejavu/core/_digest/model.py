"""One line of the digest."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from dejavu.core._session.context import CallContext

Wording = tuple[str, ...]
"""Phrases that say something when they all stand close together."""
Worth = tuple[bool, bool, float]


class Rank(IntEnum):
    """The kinds of line, from the least worth to the most."""

    HABIT = 0
    MACHINE = 1
    PROJECT = 2
    NOTE = 3
    RULE = 4


@dataclass(frozen=True, slots=True)
class Line:
    """Something for the agent to do."""

    key: str
    text: str
    rank: Rank
    turns: float = 0
    """A measure of the turns that it would save. The lines with the most get the room that the rules leave."""
    wordings: tuple[Wording, ...] = ()
    """Other ways to say it than `text`. An instruction file that has one makes the line needless."""
    subject: str = ""
    """What in `text`, between backticks, it is about. Lines that differ only in this are joined."""
    command: str = ""
    """The check or build that it tells the agent to run. A recipe makes a fix that leads to its command needless."""
    replaces: str = ""
    """What `command` takes the place of."""
    is_learned: bool = False
    """Whether its words are dejavu's own, and not those of a person or an agent."""
    quoted: str = ""
    """The words of a hook that it passes on."""
    is_recollection: bool = False
    """Whether it only says what happened, which is no ground to warn against a command."""
    merged_keys: tuple[str, ...] = ()
    """Of the lines that were merged into this one."""

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.merged_keys)


Source = Callable[[CallContext], Iterable[Line]]
"""It gives its best lines first, since no more are asked for than a digest could hold."""


def worth(rank: Rank, turns: float) -> Worth:
    """A line's claim to room. A machine's fix that is needed daily goes before a project's that was needed twice."""
    return rank == Rank.RULE, rank != Rank.HABIT, turns * (2 if rank == Rank.PROJECT else 1)
