"""What a kind of fix is given, and what it has to provide."""

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dejavu.core._causes import Lack
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Script, Step

Exists = Callable[[str], bool | None]
"""Whether a path from the project's root exists. None where that cannot be told, as in a replay."""


@dataclass(frozen=True, slots=True)
class Located:
    """A step, in its line and its folder."""

    script: Script
    step: Step
    folder: str = "."
    """Where the step runs, from the project's root. Absolute if it is outside, and `?` if it cannot be told."""
    root: str = ""
    shell: str = ""
    exists: Exists = lambda _path: None

    def path_of(self, word: str) -> str:
        """An operand, as a path from the project's root."""
        if self.root and word.startswith(f"{self.root}/"):
            return posixpath.normpath(word.removeprefix(f"{self.root}/"))
        return posixpath.normpath(posixpath.join(self.folder, word))


@dataclass(frozen=True, slots=True)
class Failed:
    """A step that failed, and what its error said."""

    at: Located
    error: str
    lacks: Lack | None = None
    subject: str = ""
    word: str = ""
    in_line: bool = False
    suggested: str = ""
    mentions: frozenset[str] = frozenset()
    """The flags, variables and trailers that the output names."""

    @property
    def step(self) -> Step:
        return self.at.step


@dataclass(frozen=True, slots=True)
class Worked:
    """A step that worked soon after a failure."""

    at: Located
    prepared_by: tuple[Step, ...] = ()
    """The installs and toolchain set-ups that ran in between."""

    @property
    def step(self) -> Step:
        return self.at.step


class Edit(NamedTuple):
    """Put `text` in the place of these bytes of the line."""

    start: int
    end: int
    text: str


def _always(_fix: Fix) -> bool:
    return True


def _never(_fix: Fix) -> bool:
    return False


@dataclass(frozen=True, slots=True)
class FixKind:
    """One safe way to fix a step. Nothing is ever learned that is not of some kind."""

    name: str
    propose: Callable[[Failed, Worked], Fix | None]
    """The fix of this kind that leads from the one step to the other, if there is one."""
    apply: Callable[[Fix, Located], Sequence[Edit] | None]
    """None for a step that the fix is not for. Empty if it is for this step, which it cannot correct by itself."""
    describe: Callable[[Fix], str]
    is_safe: Callable[[Fix], bool]
    """Whether this kind could have proposed the fix. One that is read from a file may hold anything."""
    is_automatic: Callable[[Fix], bool] = _always
    """Whether autofix may apply it."""
    is_about_machine: Callable[[Fix], bool] = _never
    looked_up_by: Callable[[Fix], str] | None = None
    """The word by which a failing call finds it, if that is not the step's program. Empty for any call."""
    holds_in_any_folder: bool = False
    """Whether it holds all over its project, and not only in the folders where it has worked."""
    is_certain: bool = False
    """Whether every step that it applies to must fail, even if no cause knows the error."""
    depends_on_work: bool = False
    """Whether other scripts or subcommands of the program may do without it, whatever the error blames."""
    is_choice: bool = False
    """Whether another fix of the kind, for the same words, would do other work. Then neither is sure to be meant."""
    is_preparation: bool = False
    """Whether the fix is something to run first. No other kind is learned when that may explain the success."""
    lasts: bool = False
    """Whether it stays true when software is installed or set up."""
    once: bool = False
    """Whether applying it once ends the error for good. It is then offered only after that very error."""
