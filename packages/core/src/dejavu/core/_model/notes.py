"""A note: what an agent or a person has to tell later sessions about a command."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dejavu.core._model.premises import Premise

NOTE_LENGTH = 300
NOTE_TOOL = "dejavu:note"
"""The tool of a call whose subject is a note that came with no command."""
KEY_PREFIX = "n"
"""No other key has this letter."""

Author = Literal["agent", "user"]
Ending = Literal["worked", "failed", "unknown"]


class Form(NamedTuple):
    """A step without what leaves its meaning alone: spelling, quoting, the order of flags, how much it prints."""

    work: str
    """The program with its subcommand or script, however it is started."""
    launcher: str
    flags: tuple[str, ...]
    variables: tuple[tuple[str, str], ...]
    values: tuple[str, ...]
    """Operands and the values of flags, in order."""
    effect: str


class Run(NamedTuple):
    """How a step ended the last time that a session ran it. The words of its form are fingerprints."""

    form: Form
    folder: str
    ending: Ending


class Subject(NamedTuple):
    """A command that a note names as working."""

    command: str
    """In the note's words."""
    form: Form
    folder: str
    failures: int = 0
    """Since it last worked."""


@dataclass(frozen=True, slots=True)
class Note:
    """It is stored as it is, so these names stay, and a new field needs a default."""

    key: str
    text: str
    author: Author
    subjects: tuple[Subject, ...]
    written_at: float
    touched_at: float
    """The latest use, or decision of a person. Expiry counts from here."""
    worked_at: float | None = None
    premises: tuple[Premise, ...] = ()
    disabled: bool = False
    picked: bool = False
    """Whether a person chose these very words for export."""


def is_note_key(key: str) -> bool:
    """Also for the start of one."""
    return bool(re.fullmatch(f"{KEY_PREFIX}[0-9a-f]*", key.lower()))
