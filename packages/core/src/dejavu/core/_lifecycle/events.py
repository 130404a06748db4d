"""What can happen to a gate."""

from typing import Literal

from msgspec import Struct

from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import Attempt, Correction, Fault, Gate, Pattern, Status


class Failed(Struct, frozen=True):
    session: str
    pattern: Pattern
    fault: Fault
    attempt: Attempt
    advice: Correction
    ignored_reminder: bool = False
    """The session was reminded, changed nothing, and got the same error."""
    promotable: bool = True


class Tried(Struct, frozen=True):
    """These commands were run after a failure, which then came again."""

    commands: tuple[str, ...]


class Succeeded(Struct, frozen=True):
    session: str
    after_edit: bool = False
    overridden: bool = False


class Fired(Struct, frozen=True):
    how: Literal["reminded", "blocked", "noted", "override", "rewritten"]
    is_evidence: bool = True
    """False where another agent of the same session has already been counted."""


class Corrected(Struct, frozen=True):
    correction: Correction


class Fixed(Struct, frozen=True):
    """A fix worked for a call that needed it. `learned` holds the evidence of that one time."""

    learned: LearnedFix
    correction: Correction


class Followed(Struct, frozen=True):
    """The gate's fix was used, with no failure first."""


class Doubted(Struct, frozen=True):
    """The gate's fix may not be what is wanted, so autofix leaves it to the agent."""


class Withdrawn(Struct, frozen=True):
    """The gate's fix has stopped working."""


class Set(Struct, frozen=True):
    """A person chose a status."""

    status: Status


class Disabled(Struct, frozen=True):
    pass


class Listed(Struct, frozen=True):
    """It turned up in a `gates.json`, which dejavu did not do."""

    status: Status
    correction: Correction


class Merged(Struct, frozen=True):
    """The same pattern was seen in another project."""

    other: Gate


class Aged(Struct, frozen=True):
    """Time has passed."""

    due: bool
    """Whether it is enough, by the date and by the project's use, for the gate to expire."""


class Inspected(Struct, frozen=True):
    """Its dates are held against a clock that is known to be right."""


class Questioned(Struct, frozen=True):
    """Its being in force is held against its evidence."""


FixEvent = Fixed | Followed | Doubted | Withdrawn
Upkeep = Merged | Aged | Inspected | Questioned
Event = Failed | Tried | Succeeded | Fired | Corrected | Set | Disabled | Listed | FixEvent | Upkeep
