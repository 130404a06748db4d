"""What the checkout says about one failure."""

from collections.abc import Sequence
from typing import NamedTuple

from dejavu.core._fixes import Edit

MOST_NAMED = 3
"""With more answers than this, naming them is no help."""


class Hint(NamedTuple):
    text: str
    edits: Sequence[Edit] = ()


def listed(paths: Sequence[str]) -> str:
    return " and ".join(f"`{path}`" for path in paths)
