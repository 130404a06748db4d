"""Decides what may leave this machine, through `share` and `export`. Whatever is not known to be safe stays."""

from dejavu.core._publishing.digest import public_lines
from dejavu.core._publishing.lessons import HeldBack, Review
from dejavu.core._publishing.repository import Repository
from dejavu.core._publishing.texts import SECRET

__all__ = ["SECRET", "HeldBack", "Repository", "Review", "public_lines"]
