"""Every setting, with its default. `docs/settings.md` says what each one means."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Mode = Literal["enforce", "notes", "observe", "off"]
PositiveInt = Annotated[int, Meta(gt=0)]
PositiveFloat = Annotated[float, Meta(gt=0)]

PERMISSIONS = ("autofix", "trust_project")
"""The switches that only the person may turn on, and never a repository."""


class Settings(Struct, frozen=True, kw_only=True):
    mode: Mode = "enforce"
    autofix: bool = False
    guards: bool = True
    invite_notes: bool = True
    trust_project: bool = False
    debug: bool = False
    resident: bool = True
    idle_seconds: PositiveFloat = 600
    promote_count: PositiveInt = 3
    promote_count_probe: PositiveInt = 5
    promote_sessions: PositiveInt = 2
    heal_successes: PositiveInt = 3
    taught_reminders: PositiveInt = 5
    demote_recurrences: PositiveInt = 3
    demote_overrides: PositiveInt = 3
    ttl_days: PositiveInt = 60
    noise_ttl_days: PositiveInt = 7

    @property
    def speaks(self) -> bool:
        return self.mode in ("enforce", "notes")
