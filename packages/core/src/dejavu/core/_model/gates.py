"""A gate: what is known about one way in which calls keep failing."""

import hashlib
from dataclasses import dataclass
from typing import Literal, get_args

from msgspec import Struct

from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.premises import Premise

Status = Literal["watching", "reminding", "blocking"]
Author = Literal["default", "learned", "agent", "user"]
Phase = Literal["gathering", "active", "healed", "taught", "expired", "demoted", "disabled"]

STATUSES: tuple[Status, ...] = get_args(Status)
AUTHORS: tuple[Author, ...] = get_args(Author)
COMMAND = "command"
"""The kind of a pattern that is the call itself."""
FIX = "fix"
"""The kind of a pattern that is every call which its gate's fix applies to. Any other kind is the name of a cause."""


def fingerprint(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()[:12]


@dataclass(frozen=True, slots=True)
class Pattern:
    key: str
    kind: str
    tool: str
    text: str
    portable: bool = False
    ceiling: Status = "blocking"
    """The most that a gate on such a call may ever do."""

    @property
    def title(self) -> str:
        if self.kind == FIX:
            return self.text
        if self.kind != COMMAND:
            return f"{self.kind.replace('-', ' ')}: {self.text}"
        return self.text if self.tool == "bash" else f"{self.tool} {self.text}"


@dataclass(frozen=True, slots=True)
class Correction:
    text: str
    author: Author = "default"
    knows_fix: bool = False
    """Whether it says what to do instead, rather than only what went wrong."""
    foreign: bool = False
    """Whether it came with a repository."""


@dataclass(frozen=True, slots=True)
class Attempt:
    """One way in which the pattern has failed, as fingerprints."""

    key: str
    """Of the command as it was run: a near-duplicate has its own."""
    setting: str
    """Of its folder, if it depends on the project, and of what the line did first."""
    values: tuple[str, ...] = ()
    """Of each masked part."""
    blames_value: bool = False
    """Whether the error quoted one of those parts, so that another value may well work."""
    prepared: bool = False
    """Whether the line did something first that might repair the cause."""
    folder: str = ""
    """Of its folder. Empty for a failure whose error does not hint that another would help."""
    line: str = ""
    """Of the whole line. Empty for a failure that was the command's own, and not that of a `cd` or a filter."""


@dataclass(frozen=True, slots=True)
class Fault:
    """What a failure showed."""

    error: str = ""
    error_id: str = ""
    """The same for errors that differ only in their volatile parts."""
    needs_program: str | None = None
    needs_path: str | None = None
    needs_task: str | None = None
    network: bool = False
    """Whether the network was at fault, which usually passes by itself."""
    shell: str = ""
    premises: tuple[Premise, ...] = ()


@dataclass(frozen=True, slots=True)
class Evidence:
    """Kept for the pattern's whole life."""

    first_seen: float
    last_seen: float
    failures: int = 0
    sessions: int = 0
    recent_sessions: tuple[str, ...] = ()
    fault: Fault = Fault()
    attempts: tuple[Attempt, ...] = ()
    recoveries: int = 0
    """Times that a success followed a failure."""
    recoveries_after_edit: int = 0
    alike_in: tuple[str, ...] = ()
    """The latest sessions that have had its present error."""
    tried: tuple[str, ...] = ()
    """The latest commands after which it failed again in the same way."""


@dataclass(frozen=True, slots=True)
class Votes:
    count: int = 0
    sessions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Round:
    """Counted afresh each time the gate is retired or enforced, so that old counts cannot make it flap."""

    failures: Votes = Votes()
    recurrences: Votes = Votes()
    overrides: Votes = Votes()
    successes: int = 0
    streak: int = 0
    unsteady: int = 0
    """How many more failures must repeat the latest error before it counts as the usual one."""
    reminders: int = 0
    firings_since_failure: int = 0


@dataclass(frozen=True, slots=True)
class Record:
    """What the gate has done, for reports."""

    promoted_at: float | None = None
    failures_before: int = 0
    reminders: int = 0
    blocks: int = 0
    notes: int = 0
    overrides: int = 0
    rewrites: int = 0


@dataclass(frozen=True, slots=True)
class Gate:
    """A pattern with its evidence. Its status follows from these fields: see `policy.status_of`."""

    pattern: Pattern
    correction: Correction
    evidence: Evidence
    touched_at: float
    """The latest failure, way round it, or decision of a person. Expiry counts from here."""
    phase: Phase = "gathering"
    round: Round = Round()
    record: Record = Record()
    limit: Status = "blocking"
    """The most that a person lets it do."""
    listed: bool = False
    """Whether it belongs in `gates.json`."""
    vouched: bool = False
    """Whether a person or a file put it in force, so that it needs no evidence of its own."""
    trusted: bool = True
    """False for a gate that arrived by clone, until it fails here or a person enforces it."""
    fix: LearnedFix | None = None

    @property
    def key(self) -> str:
        return self.pattern.key

    @property
    def failures_since_promotion(self) -> int:
        return 0 if self.record.promoted_at is None else self.evidence.failures - self.record.failures_before


class ReminderState(Struct, frozen=True):
    """Where one session stands with one gate."""

    stage: Literal["reminded", "retrying", "blocked"]
    at: float
