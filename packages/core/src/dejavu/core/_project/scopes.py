"""Whose lessons these are: a project's, or the user's in every project."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Scope:
    id: str
    root: str
    file: Path | None
    """Its `gates.json`. A folder outside any repository has none."""
    checkout_file: Path | None = None
    """The `gates.json` of the linked worktree that a call was made in. It counts only if it is shared."""
