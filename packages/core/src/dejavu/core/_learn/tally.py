"""What one run of `learn` read, counted and skipped."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class Skips:
    """The records that were skipped for one reason."""

    first: str
    """Where the first of them is."""
    count: int = 0


@dataclass(slots=True)
class Tally:
    """The counts of one run of `learn`, so far."""

    transcripts: int = 0
    """Those that were read, which leaves out the `unchanged`."""
    unchanged: int = 0
    bytes: int = 0
    calls: Counter[str] = field(default_factory=Counter)
    """Those that were counted, by host."""
    failures: int = 0
    autofixable: int = 0
    """The failures that autofix would have corrected, with the fixes that were known by then."""
    left_out: Counter[str] = field(default_factory=Counter)
    """Calls that were read and not counted, by reason."""
    skipped: dict[str, Skips] = field(default_factory=dict)
    """Records that could not be used, by reason."""

    def skip(self, reason: str, where: str) -> None:
        self.skipped.setdefault(reason, Skips(where)).count += 1
