"""What a file of the catalogue may say. `docs/programs.md` describes each field and trait."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from fnmatch import fnmatchcase
from functools import cached_property, reduce
from typing import Any, Literal, NamedTuple, get_args

Effect = Literal["reads", "checks", "builds", "prepares", "installs", "unknown", "changes", "destroys"]
"""From the safest to the least safe. What is unknown is treated as a change."""
Job = Literal["test", "lint", "types", "format", "build"]
WaitsFor = Literal["a pager", "an editor", "changes to files", "somebody to read its report"]
Trait = Literal[
    "sets-up", "sets-options", "moves", "inert", "prints", "kills",
    "filter", "reads-to-end", "searches", "shows-text", "tests-path",
    "shell", "windows-shell", "runs-commands", "framework-script",
    "reports", "quick", "remote", "only-adds", "removes-sources", "runs-hooks", "passes-values", "single-dash",
    "per-project", "named-tasks", "several-tasks", "runs-dependencies", "own-flags-anywhere", "one-subcommand",
    "flags-after", "own-format", "reads-revisions", "takes-refspecs", "abbreviates",
    "unusual", "takes-packages", "takes-targets",
    "privileged", "fetches-credentials", "time-limit", "detaches", "takes-input",
    "takes-names", "names-hosts", "joined-password", "password-last", "password-operands", "slash-login",
    "reads-password",
]  # fmt: skip

BUILT_IN = "built-in"
EFFECTS: tuple[Effect, ...] = get_args(Effect)
HARMLESS = frozenset(EFFECTS[:3])
"""These write nothing but caches and build output."""
EFFECT_OF_JOB: dict[Job, Effect] = {
    "test": "checks",
    "lint": "checks",
    "types": "checks",
    "build": "builds",
    "format": "changes",
}


def worst(effects: Iterable[Effect]) -> Effect:
    return max(effects, key=EFFECTS.index, default="reads")


class Doing(NamedTuple):
    effect: Effect = "unknown"
    job: Job | None = None
    reports: bool = False
    """Whether its exit 1 is an answer and not a failure."""
    by_name: bool = False
    """Whether this rests on the name of a script or task, whose body may say otherwise."""
    at_least: Effect = "reads"
    """What its flags make it, whatever that body says."""


Words = frozenset[str]
Ordered = tuple[str, ...]
"""In a file, either is a list, or one string with blanks between the words."""
_NONE: frozenset[Any] = frozenset()


@dataclass(frozen=True)
class Wait:
    """One way in which a program waits for somebody who is not there."""

    on: WaitsFor
    switches: tuple[str, ...]
    """The first is the one to give when none has been seen to work."""
    only_with: Words = _NONE
    unless: Words = _NONE
    by_default: bool = False
    """Whether it waits even where there is no terminal."""


@dataclass(frozen=True, eq=False)
class Entry:
    """A program, or a subcommand of one. A subcommand has all that its parent says, but for `_NOT_INHERITED`."""

    names: Ordered = ()
    aliases: Ordered = ()
    same_as: Ordered = ()
    language: str = ""
    traits: frozenset[Trait] = _NONE
    subcommands: dict[str, "Entry"] = field(default_factory=dict)

    # What it does
    effect: Effect | None = None
    job: Job | None = None
    bare: Effect | None = None
    reads_up_to: int | None = None
    when: dict[Effect, Words] = field(default_factory=dict)
    dry_run: Words = _NONE
    bypasses: Words = _NONE
    when_matches: dict[Effect, tuple[str, ...]] = field(default_factory=dict)
    version_flags: Words = _NONE
    writes: Literal["every", "first", "last", "after-first"] | None = None

    # Its arguments
    spellings: dict[str, Words] = field(default_factory=dict)
    means: dict[str, str] = field(default_factory=dict)
    first_operand: str = ""
    takes_value: Words = _NONE
    takes_attached: Words = _NONE
    takes_text: Words = _NONE
    takes_password: Words = _NONE
    password_from_input: Words = _NONE
    leading_flags: Words = _NONE
    folder_flags: Words = _NONE
    package_flags: Words = _NONE
    every_package: Words = _NONE

    # What it starts
    wraps: Literal["plain", "environment", "elsewhere"] | None = None
    wraps_after: Words = _NONE
    wraps_unless: Words = _NONE
    skips: int = 0
    takes_line: Words = _NONE
    line_after: int | None = None
    scripts: Ordered = ()
    code_flag: str = ""
    runs: Literal["package-script", "own-script", "task", "commands", "package-scripts"] | None = None
    task_files: Ordered = ()
    task_file_flags: Words = _NONE
    task_flags: Words = _NONE
    task_table: str = ""

    # Whether it returns
    endless: Literal["always", "with-operand", "without-operand", "whole-stack"] | None = None
    watch_flags: Words = _NONE
    returns_with: Words = _NONE
    stops_reading_with: Words = _NONE
    slow_with: Words = _NONE
    waits: tuple[Wait, ...] = ()

    # For recipes and advice
    belongs_to: Ordered = ()
    verbs: dict[str, str] = field(default_factory=dict)
    stand_ins: tuple[str, ...] = ()
    advice: dict[str, str] = field(default_factory=dict)
    one_run_flags: Words = _NONE
    one_run_values: Words = _NONE
    safe_flags: Words = _NONE
    safe_values: Words = _NONE
    usual_flags: Words = _NONE

    source: str = ""
    """The file that says this. The reader fills it in."""

    @cached_property
    def value_flags(self) -> frozenset[str]:
        """All that take the next word."""
        chosen = self.folder_flags | self.package_flags | self.task_file_flags | self.takes_value
        return chosen | self.takes_line | self.takes_text | self.one_run_values | self.safe_values

    @cached_property
    def long_names(self) -> dict[str, str]:
        return {spelling: name for name, spellings in self.spellings.items() for spelling in spellings}

    @property
    def has_subcommands(self) -> bool:
        return bool(self.subcommands) or self.runs in ("package-script", "task")

    @property
    def own_effect(self) -> Effect:
        return self.effect or (EFFECT_OF_JOB[self.job] if self.job else "unknown")

    @property
    def is_system_tool(self) -> bool:
        """Whether it comes with a shell or an operating system, and so never with a project."""
        is_plain = not (self.language or self.has_subcommands or self.job or self.wraps or self.endless)
        return is_plain and self.source.startswith(BUILT_IN) and self.effect != "prepares"

    def subcommand(self, word: str) -> "Entry | None":
        """The entry of a listed subcommand, from each key that names it. Its `names` is its one proper name."""
        name = self._listed.get(word) or next((glob for glob in self._globs if fnmatchcase(word, glob)), None)
        if name is None:
            return None
        if name not in self._inherited:
            own = reduce(combined, (each for key, each in self.subcommands.items() if name in key.split()))
            self._inherited[name] = replace(inheriting(self, own), names=(name,))
        return self._inherited[name]

    @cached_property
    def _listed(self) -> dict[str, str]:
        """The proper name for each name and alias."""
        aliases = {alias: key.split()[0] for key, own in self.subcommands.items() for alias in own.aliases}
        return aliases | {name: name for key in self.subcommands for name in key.split()}

    @cached_property
    def _globs(self) -> list[str]:
        return sorted((name for name in self._listed if "*" in name), key=len, reverse=True)

    @cached_property
    def _inherited(self) -> dict[str, "Entry"]:
        return {}


_NOT_INHERITED = (
    "aliases", "same_as", "subcommands", "bare", "reads_up_to", "wraps", "wraps_after", "skips", "runs", "endless",
    "version_flags", "stand_ins", "scripts", "code_flag", "line_after",
)  # fmt: skip


def inheriting(parent: Entry, own: Entry) -> Entry:
    """Lists and tables add up. Of two single values, the nearer counts."""
    merged: dict[str, Any] = {}
    for name in (each.name for each in fields(Entry) if each.name not in _NOT_INHERITED):
        inherited, value = getattr(parent, name), getattr(own, name)
        if name == "when":
            merged[name] = {key: inherited.get(key, _NONE) | value.get(key, _NONE) for key in inherited | value}
        elif name == "when_matches":
            merged[name] = {key: inherited.get(key, ()) + value.get(key, ()) for key in inherited | value}
        else:
            merged[name] = inherited | value if isinstance(value, frozenset | dict) else value or inherited
    if own.effect or own.job:
        merged |= {"effect": own.effect, "job": own.job}
    return replace(own, **merged)


def combined(first: Entry, second: Entry) -> Entry:
    """Two entries for one thing. Where they differ, the second counts."""
    kept: dict[str, Any] = {name: getattr(second, name) or getattr(first, name) for name in _NOT_INHERITED}
    kept["subcommands"] = first.subcommands | second.subcommands
    return replace(inheriting(first, second), **kept)
