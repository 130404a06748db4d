"""Fixes: the safe ways to turn a step that fails into one that works. Touches nothing."""

from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.registry import (
    accepted,
    corrected,
    describe,
    edits_for,
    is_safe,
    kind_of,
    proposals,
    propose,
    why_untrue,
)

__all__ = [
    "Edit",
    "Failed",
    "FixKind",
    "Located",
    "Worked",
    "accepted",
    "corrected",
    "describe",
    "edits_for",
    "is_safe",
    "kind_of",
    "proposals",
    "propose",
    "why_untrue",
]
