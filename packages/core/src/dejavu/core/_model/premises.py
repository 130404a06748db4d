"""What was true of the checkout and the machine when a lesson was learned."""

from typing import NamedTuple


class Premise(NamedTuple):
    """It holds while its kind finds `value` for its subject. These are stored, so their words stay."""

    kind: str
    subject: str
    value: str = ""
    folder: str = ""
    """Where to look from. Empty for wherever the lesson is about to speak."""
