"""What a kind of fix is given, and what it has to provide."""

import posixpath
from collections.abc import Callable, Iterable, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct, field

from dejavu.core._causes import Lack
from dejavu.core._model.fixes import Fix
from dejavu.core._model.premises import Premise
from dejavu.core._project.checkout import Checkout, folder_of, joined
from dejavu.core._project.classify import Classified, classify
from dejavu.core._shell import Script, Step, parse

Strength = Literal["exact", "advice", "recollection"]


class Located(Struct, frozen=True):
    """A step, in its line and its folder."""

    script: Script
    step: Step
    folder: str = "."
    """Where the step runs, from the project's root. Absolute if it is outside, and `?` if it cannot be told."""
    checkout: Checkout = field(default_factory=Checkout)
    shell: str = ""
    start: str = "."
    """Where its line starts."""

    @classmethod
    def of(cls, script: Script, step: Step, start: str, checkout: Checkout, shell: str = "") -> "Located":
        folder = "?" if step.directory.startswith("~") else joined(start, step.directory)
        return cls(script, step, posixpath.normpath(folder_of(folder, checkout.root)), checkout, shell, start)

    @property
    def root(self) -> str:
        return self.checkout.root

    @property
    def classified(self) -> Classified:
        return classify(self.step, self.checkout, self.folder)

    def exists(self, path: str) -> bool | None:
        return self.checkout.exists(path)

    def beside(self, step: Step) -> "Located":
        """Another step of the line."""
        return Located.of(self.script, step, self.start, self.checkout, self.shell)

    def instead(self, line: str) -> "Located":
        """The last step of another line, were that run in this step's folder."""
        script = parse(line)
        return Located.of(script, script.steps[-1], self.folder, self.checkout, self.shell)

    def path_of(self, word: str) -> str:
        """An operand, as a path from the project's root."""
        if self.root and word.startswith(f"{self.root}/"):
            return posixpath.normpath(word.removeprefix(f"{self.root}/"))
        return posixpath.normpath(posixpath.join(self.folder, word))


class Failed(Struct, frozen=True):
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
    found_faults: bool = False
    """Whether the work ran, and the error is what it is there to find."""
    waited: bool = False
    """Whether the output shows that time ran out on waiting, and not on work."""

    @property
    def step(self) -> Step:
        return self.at.step


class Worked(Struct, frozen=True):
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


def always(_fix: Fix) -> bool:
    return True


def _never(_fix: Fix) -> bool:
    return False


class FixKind(Struct, frozen=True):
    """One safe way to fix a step. What is of no other kind may be a recollection."""

    name: str
    propose: Callable[[Failed, Worked], Fix | None] | None
    """The fix of this kind that leads from the one step to the other. None for a kind that is learned elsewhere."""
    apply: Callable[[Fix, Located], Sequence[Edit] | None]
    """None for a step that the fix is not for. Empty if it is for this step, which it cannot correct by itself."""
    describe: Callable[[Fix], str]
    is_safe: Callable[[Fix], bool]
    """Whether this kind could have proposed the fix. One that is read from a file may hold anything."""
    strength: Strength = "exact"
    """The most that it may claim. Only an exact fix can deny a call or take its place."""
    is_automatic: Callable[[Fix], bool] = always
    """Whether autofix may apply it."""
    changes_only_form: Callable[[Fix], bool] = _never
    """Whether every step does what it did. No other fix is made in a line that destroys or overwrites something."""
    premises: Callable[[Fix], Iterable[Premise]] = lambda _fix: ()
    """What has to be true for it to be right, wherever it was learned."""
    is_about_machine: Callable[[Fix], bool] = _never
    looked_up_by: Callable[[Fix], str] | None = None
    """The word by which a failing call finds it, if that is not the step's program. Empty for any call."""
    holds_in_any_folder: bool = False
    """Whether it holds all over its project, and not only in the folders where it has worked."""
    is_certain: bool = False
    """Whether every step that it applies to must fail, even if no cause knows the error."""
    takes_away_safety: bool = False
    """Whether it reaches a step that may change things only if it has worked for that very one."""
    depends_on_work: bool = False
    """Whether other scripts or subcommands of the program may do without it, whatever the error blames."""
    is_choice: bool = False
    """Whether another fix of the kind, for the same words, would do other work. Then neither is sure to be meant."""
    is_preparation: bool = False
    """Whether the fix is something to run first. No other kind is learned when that may explain the success."""
    lasts: bool = False
    """Whether it stays true when software is installed or set up."""
    outlasts_success: bool = False
    """Whether a step that works leaves it true, since nothing shows that it was not heeded."""
    once: bool = False
    """Whether applying it once ends the error for good. It is then offered only after that very error."""
