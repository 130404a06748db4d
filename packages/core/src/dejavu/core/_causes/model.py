"""What a cause is given, and what it finds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from dejavu.core._shell import Script, Step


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
    """A culprit that an error names. Calls with the same `cause` and `subject` share one lesson."""

    cause: str
    subject: str
    """The culprit, readable and with nothing volatile in it: `python`, `git log --since-last`."""
    line: str
    """The line of output that shows it."""
    advice: str
    """The default correction. Empty when the cause has nothing to add to that of the command's family."""
    portable: bool
    """Whether it holds in every project of this user."""
    blamed: Step | None = None
    """The command at fault, when it can be told."""
    knows_fix: bool = False
    """Whether `advice` says what to do instead, rather than only what went wrong."""
    needs_program: str | None = None
    """A program whose arrival on PATH ends this cause."""
    needs_path: str | None = None
    """A path, as the culprit would resolve it, whose existence ends this cause."""


@dataclass(frozen=True, slots=True)
class Cause:
    """One kind of mistake."""

    name: str
    recognise: Callable[[Failure], Diagnosis | None]
    suspects: Callable[[Step], Iterable[str]] = lambda _command: ()
    """The subjects that would make this command fail for certain, were they true. Only these can deny a call."""
