"""What a cause is given, and what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from dejavu.core._shell import Script, Step

Lack = Literal[
    "program", "module", "task", "subcommand", "flag", "field", "revision", "path", "folder", "permission", "syntax",
    "time", "consent",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Failure:
    """A call that failed, or may have failed behind a pipe."""

    tool: str
    script: Script | None
    """None for file tools."""
    lines: tuple[str, ...]
    """The two ends of the output, without colour codes or blank lines, each line of bounded length."""
    exit_code: int | None
    timed_out: bool
    hidden: bool
    """The host reported success, or exit 1 of a diagnostic: only the text can say that the call itself was wrong."""


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """What an error says is wrong. Calls with the same `cause` and `subject` share one gate."""

    cause: str
    subject: str
    """What is at fault, readable and with nothing volatile in it: `python`, `git log --since-last`."""
    line: str
    """The line of output that shows it."""
    advice: str = ""
    """What to do instead, if that is known without having seen it work. It must be safe for any such call."""
    portable: bool = False
    """Whether it holds in every project of this user."""
    blamed: Step | None = None
    """The step at fault, when it can be told."""
    word: str = ""
    """The program, flag, field, task or path that the error names."""
    in_line: bool = False
    """Whether the fault is in the line as typed, so that any line with the same words fails too."""
    suggested: str = ""
    """What the error offers in place of `word`, if that is plainly the same thing spelled right."""
    needs_program: str | None = None
    """A program whose arrival on PATH ends this cause."""
    needs_path: str | None = None
    """A path, as the step would resolve it, whose existence ends this cause."""
    needs_task: str | None = None
    """A script or target whose definition ends this cause."""
    waited: bool = False
    """Whether the output shows that time ran out on waiting, and not on work."""
    demand: tuple[str, ...] = ()
    """The lines in which a hook says what it wants."""


class Cause(Struct, frozen=True):
    """One kind of mistake."""

    name: str
    recognise: Callable[[Failure], Diagnosis | None]
    suspects: Callable[[Step], Iterable[str]] | None = None
    """The subjects that would make this step fail for certain, were they true. Only these can deny a call."""
    lacks: Lack | None = None
    """What the error says is missing or unknown. Code outside the causes goes by this, and never by `name`."""
    quotes_error: bool = False
    """Whether its subjects hold text of the error, which the agent may be shown only as data."""
