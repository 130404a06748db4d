"""What can happen to a gate."""

from dataclasses import dataclass
from typing import Literal

from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import Attempt, Correction, Fault, Gate, Pattern, Status


@dataclass(frozen=True, slots=True)
class Failed:
    session: str
    pattern: Pattern
    fault: Fault
    attempt: Attempt
    advice: Correction
    ignored_reminder: bool = False
    """The session was reminded, changed nothing, and got the same error."""
    promotable: bool = True


@dataclass(frozen=True, slots=True)
class Succeeded:
    session: str
    after_edit: bool = False
    overridden: bool = False


@dataclass(frozen=True, slots=True)
class Fired:
    how: Literal["reminded", "blocked", "noted", "override", "rewritten"]
    is_evidence: bool = True
    """False where another agent of the same session has already been counted."""


@dataclass(frozen=True, slots=True)
class Corrected:
    correction: Correction


@dataclass(frozen=True, slots=True)
class Fixed:
    """A fix worked for a call that needed it. `learned` holds the evidence of that one time."""

    learned: LearnedFix
    correction: Correction


@dataclass(frozen=True, slots=True)
class Followed:
    """The gate's fix was used, with no failure first."""


@dataclass(frozen=True, slots=True)
class Doubted:
    """The gate's fix may not be what is wanted, so autofix leaves it to the agent."""


@dataclass(frozen=True, slots=True)
class Withdrawn:
    """The gate's fix has stopped working."""


@dataclass(frozen=True, slots=True)
class Set:
    """A person chose a status."""

    status: Status


@dataclass(frozen=True, slots=True)
class Disabled:
    pass


@dataclass(frozen=True, slots=True)
class Listed:
    """It turned up in a `gates.json`, which dejavu did not do."""

    status: Status
    correction: Correction


@dataclass(frozen=True, slots=True)
class Merged:
    """The same pattern was seen in another project."""

    other: Gate


@dataclass(frozen=True, slots=True)
class Aged:
    """Time has passed."""

    due: bool
    """Whether it is enough, by the date and by the project's use, for the gate to expire."""


@dataclass(frozen=True, slots=True)
class Inspected:
    """Its dates are held against a clock that is known to be right."""


@dataclass(frozen=True, slots=True)
class Questioned:
    """Its being in force is held against its evidence."""


FixEvent = Fixed | Followed | Doubted | Withdrawn
Upkeep = Merged | Aged | Inspected | Questioned
Event = Failed | Succeeded | Fired | Corrected | Set | Disabled | Listed | FixEvent | Upkeep
