"""The values that `Gates` and `Recipes` return. They are public, so a field may be added but never renamed."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

from dejavu.core._model.calls import Decision
from dejavu.core._store.event_log import iso_time


@dataclass(frozen=True, slots=True, kw_only=True)
class FixInfo:
    """A learned fix: in the steps that `target` picks, `new` takes the place of `old`."""

    kind: str
    target: tuple[str, ...]
    old: tuple[str, ...]
    new: tuple[str, ...]
    sessions: int
    proven: bool
    autofix: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class GateInfo:
    """A gate as it was when it was read. `docs/library.md` describes each field."""

    key: str
    scope: Literal["project", "global"]
    project: str | None
    kind: str
    tool: str
    pattern: str
    title: str
    status: Literal["watching", "reminding", "blocking"]
    phase: str
    listed: bool
    trusted: bool
    doubt: str | None
    failed_premise: str | None
    review: bool
    correction: str
    author: str
    error: str
    failures: int
    sessions: int
    first_seen: datetime | None
    last_seen: datetime | None
    promoted_at: datetime | None
    failures_since_promotion: int
    reminders: int
    blocks: int
    notes: int
    overrides: int
    rewrites: int
    fix: FixInfo | None

    def as_dict(self) -> dict[str, Any]:
        """The gate as `--json` prints it, with times as ISO 8601 text."""
        return _with_times_as_text(asdict(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class RecipeInfo:
    """A recipe as it was when it was read. `docs/library.md` describes each field."""

    key: str
    job: Literal["test", "lint", "types", "format", "build"]
    command: str
    whole_command: str
    folder: str
    status: str
    failed_premise: str | None
    correction: str
    author: str
    sessions: int
    first_seen: datetime
    last_worked: datetime | None

    def as_dict(self) -> dict[str, Any]:
        """The recipe as `--json` prints it, with times as ISO 8601 text."""
        return _with_times_as_text(asdict(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class NoteInfo:
    """A note as it was when it was read. `docs/library.md` describes each field."""

    key: str
    text: str
    author: Literal["agent", "user"]
    commands: tuple[str, ...]
    folders: tuple[str, ...]
    """Where each of `commands` runs, from the project's root."""
    status: Literal["current", "stopped", "lapsed", "expired", "disabled"]
    failed_premise: str | None
    written_at: datetime
    last_worked: datetime | None

    def as_dict(self) -> dict[str, Any]:
        """The note as `--json` prints it, with times as ISO 8601 text."""
        return _with_times_as_text(asdict(self))


@dataclass(frozen=True, slots=True, kw_only=True)
class StepInfo:
    """One simple command of a shell line, as dejavu parsed it."""

    source: str
    pattern: str
    role: str
    diagnostic: bool
    piped: bool
    optional: bool
    effect: str
    job: str | None
    effect_from: str


@dataclass(frozen=True, slots=True, kw_only=True)
class GateMatch:
    """A gate that a command meets, and what that gate alone would do about it."""

    gate: GateInfo
    via: str
    verdict: str
    reason: str


@dataclass(frozen=True, slots=True, kw_only=True)
class FindingInfo:
    """What one gate, rule or guard would do about a command."""

    source: str
    key: str
    title: str
    verdict: str
    reason: str
    corrected: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """What dejavu would do about a shell command, and how it got there."""

    decision: Decision
    key: str
    pattern: str
    parsed: bool
    override: bool
    steps: tuple[StepInfo, ...]
    matches: tuple[GateMatch, ...]
    findings: tuple[FindingInfo, ...]


def _with_times_as_text(fields: dict[str, Any]) -> dict[str, Any]:
    times = {name: iso_time(value.timestamp()) for name, value in fields.items() if isinstance(value, datetime)}
    return fields | times
