"""One line of the digest."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum

from dejavu.core._gates.context import CallContext


class Rank(IntEnum):
    """The kinds of line, from the least worth to the most."""

    HABIT = 0
    MACHINE = 1
    PROJECT = 2
    RULE = 3


@dataclass(frozen=True, slots=True)
class Line:
    """Something for the agent to do."""

    key: str
    text: str
    rank: Rank
    turns: float = 0
    """A measure of the turns that it would save, which orders the lines of one rank."""


Source = Callable[[CallContext], Iterable[Line]]
