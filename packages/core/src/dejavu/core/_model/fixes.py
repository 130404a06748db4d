"""A fix, and what is known about how well it works."""

from dataclasses import dataclass

from dejavu.core._model.premises import Premise

PROVING_SESSIONS = 2
ANY_FOLDER = "*"


@dataclass(frozen=True, slots=True)
class Fix:
    """An edit that turns a failing step into one that works. Its kind says how to read the other fields."""

    kind: str
    target: tuple[str, ...]
    """The words that pick the steps it is for, such as `("git", "commit")`."""
    old: tuple[str, ...] = ()
    """The words that it takes out."""
    new: tuple[str, ...] = ()
    """The words that it puts in."""


@dataclass(frozen=True, slots=True)
class LearnedFix:
    """A fix with its evidence."""

    fix: Fix
    failing_word: str = ""
    """A program or file that the calls it is for name, to look it up by. Empty if it may be for any line."""
    working_word: str = ""
    """The same for the call that worked."""
    cause: str = ""
    mistakes: tuple[str, ...] = ()
    """Fingerprints of the errors that it has fixed. It is offered for no others."""
    certain: bool = False
    """Whether the error blamed the very words that the fix changes, so that any step with them will fail."""
    works: tuple[str, ...] = ()
    """Fingerprints of the scripts and subcommands that have needed it."""
    sessions: tuple[str, ...] = ()
    """The latest in which it worked."""
    folders: tuple[str, ...] = ()
    """The folders of the project in which it worked. Empty for a fix that is about the machine."""
    shell: str = ""
    advice_only: bool = False
    """Set for good when a call that it rewrote was refused or failed alike, or another fix may be the one meant."""

    premises: tuple[Premise, ...] = ()
    """As they were when it last worked. Those that follow from the fix itself are not stored."""

    @property
    def proven(self) -> bool:
        """A hook refuses the same things for as long as its files stay the same, so once is enough."""
        is_of_a_hook = any(premise.kind == "file" for premise in self.premises)
        return len(self.sessions) >= (1 if is_of_a_hook else PROVING_SESSIONS)

    @property
    def about_machine(self) -> bool:
        return not self.folders

    def is_same_as(self, other: "LearnedFix") -> bool:
        return (self.fix, self.shell) == (other.fix, other.shell)
