"""A command line as the rest of dejavu sees it."""

from typing import Literal, NamedTuple

from msgspec import Struct

from dejavu.core._catalogue import HARMLESS, Effect, Job, Usage

Change = Literal["edit", "install"]
Role = Literal["main", "setup", "filter", "inert"]


class Span(NamedTuple):
    """A range of bytes in a line's UTF-8."""

    start: int
    end: int


class Signature(Struct, frozen=True):
    """Text with its volatile parts masked. Free of secrets and of this machine's paths."""

    text: str
    values: tuple[str, ...]
    """What each mask stands for, in order, then any secrets. Raw, so never to be stored."""
    concrete: bool
    """Whether enough is left to tell one call from another: false for `node <str>`."""
    portable: bool
    """Whether it means the same in any project: false for `make x`, `./x` and relative paths."""


class Step(Struct, frozen=True):
    """One simple command, wherever it stands in the line."""

    index: int
    """Its place among the script's steps."""
    source: str
    """As typed, without a heredoc's body."""
    written: tuple[str, ...]
    """Its words without their quotes, wrappers included, assignments and redirections left out."""
    words: tuple[str, ...]
    """`written` without its wrappers: `pytest -q` for `timeout 9 uv run python -m pytest -q`."""
    program: str
    """The first of `words`, without its folder or `.exe`. Empty for `NAME=value` alone, which is its own `words`."""
    tool: str
    """The program as the catalogue names it: `python` for `Python3.12`."""
    usage: Usage
    """What the catalogue makes of its words."""
    effect: Effect
    """That of its words and its redirections. `classify` also looks into the scripts that it runs."""
    subcommand: tuple[str, ...]
    """The words that choose what the program does: `("pr", "view")` for `gh pr view 7`."""
    assignments: tuple[str, ...]
    """Leading `NAME=value` words."""
    role: Role
    """`setup` prepares the shell (`cd`, `export`, `source`); `filter` trims a pipe; `inert` is `echo` and the like."""
    diagnostic: bool
    """Whether its job is to report, so that exit 1 is an answer."""
    change: Change | None
    """What it is known to do to this machine's files or software."""
    writes: tuple[str, ...]
    """Files that it writes, as typed."""
    directory: str
    """Where earlier `cd`s of the line leave it, with forward slashes; `.` without any, `?` when it cannot be told."""
    piped: bool
    """Whether a pipe hides its exit status."""
    silenced: bool
    """Whether its error output is thrown away or sent to a file."""
    optional: bool
    """Whether it may not run (`a || this`, a branch, a function) or its failure is planned for (`this || b`, `if`)."""
    signature: Signature
    """Assignments and wrappers included; redirections of output left out, unless writing is all that it does."""
    unchecked: bool = False
    """Whether the line goes on whatever its exit status (`this; b`, `this &`, `b $(this)`), which is then lost."""
    span: Span | None = None
    """Where it stands in the line, with its redirections. None if it cannot be edited, as inside `bash -c`."""
    spans: tuple[Span, ...] = ()
    """Where each of `written` stands. Empty if `span` is None."""
    assignment_spans: tuple[Span, ...] = ()
    requires: int | None = None
    """The index of the step that must have worked for this one to run, as `a` must in `a && this`."""
    reads_pipe: bool = False
    substituted: bool = False
    """Whether its output goes into another step's words: `b $(this)`."""
    stdin: str = ""
    """The body of its heredoc or here-string."""
    background: bool = False
    """Whether the shell does not wait for it: `this &`."""

    @property
    def arguments(self) -> tuple[str, ...]:
        return self.words[1:]

    @property
    def launcher(self) -> tuple[str, ...]:
        """The words up to and including the program: `uv run pytest`."""
        return self.written[: len(self.written) - len(self.words) + 1]

    @property
    def job(self) -> Job | None:
        return self.usage.job

    @property
    def reads(self) -> bool:
        """Whether its program only looks. What that prints may still go into a file."""
        return self.usage.effect == "reads" and self.role in ("main", "filter")

    @property
    def is_harmless(self) -> bool:
        """Whether it is a read, a check or a build that writes nothing but caches, logs and build output."""
        return self.effect in HARMLESS and self.role in ("main", "filter")

    @property
    def may_change_things(self) -> bool:
        """Unlike `not is_harmless`, false for a `cd`, a `source` or an `echo`."""
        return self.effect not in HARMLESS and self.role != "setup"

    @property
    def status_lost(self) -> bool:
        return self.piped or self.unchecked


class Script(Struct, frozen=True):
    """A whole call to the shell tool."""

    source: str
    steps: tuple[Step, ...]
    """In the order they start, those in substitutions and in `bash -c`, `cmd /c` or `pwsh -Command` included."""
    main: tuple[Step, ...]
    """Those that a failure can be blamed on. A lone `cd` or `echo` is one."""
    signature: Signature
    """Of `main` together, and equal to its signature when there is one."""
    parsed: bool
    """False when the grammar met an error, so that `commands` is a guess."""
    override: bool
    """Whether a real comment says `dejavu:proceed`."""

    @property
    def diagnostic(self) -> bool:
        return bool(self.main) and all(step.diagnostic for step in self.main)

    @property
    def changes_directory(self) -> bool:
        """Whether any step runs in another folder than the call's own."""
        return any(step.directory != "." for step in self.steps)
