"""What a check finds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Symptom:
    """One finding of `doctor`. Only a problem makes it exit with 1."""

    check: str
    detail: str
    remedy: str = ""
    """What a person has to do, when there is no `repair`."""
    repair: Callable[[], object] | None = None
    level: Literal["problem", "notice"] = "problem"
