"""Sorts a program's arguments into its subcommand, its flags and its operands, and finds the command that it wraps."""

from typing import NamedTuple

from dejavu.core._catalogue.catalogue import entry_for
from dejavu.core._catalogue.names import family
from dejavu.core._catalogue.schema import Entry
from dejavu.core._catalogue.task_names import doing_of_task
from dejavu.core._regex import regex

_NAME = regex(r":?[A-Za-z][\w:.-]*+")
_CLUSTER = regex(r"-([A-Za-z\d]{2,})")


class Arguments(NamedTuple):
    entry: Entry
    """That of the last subcommand which the catalogue lists, or else of the program."""
    subcommand: tuple[str, ...] = ()
    proper: tuple[str, ...] = ()
    """The subcommand with each alias replaced: `("install",)` for the `i` of `npm i`."""
    is_listed: bool = True
    """False if the subcommand's last word is not in the catalogue, as the name of a script is not."""
    flags: frozenset[str] = frozenset()
    """Without values, each in every spelling that it was given, and by its proper name: `-r`, `-f`, `--force`."""
    operands: tuple[str, ...] = ()
    wrapped: int | None = None
    """The index of the word at which another command starts."""
    first_flags: frozenset[str] = frozenset()
    """Those before any operand, task or `--`. A later one may be meant for a script, or be taken for an operand."""
    words: tuple[str, ...] = ()
    """All that follow the last listed subcommand."""


def sort_arguments(entry: Entry, words: tuple[str, ...]) -> Arguments:
    sorter = _Sorter(entry)
    wrapped = sorter.sort(words)
    return Arguments(
        sorter.entry,
        tuple(sorter.subcommand),
        tuple(sorter.proper),
        sorter.is_listed,
        frozenset(sorter.flags),
        tuple(sorter.operands),
        wrapped if wrapped < len(words) else None,
        frozenset(sorter.first_flags),
        words[sorter.own_start :],
    )


class _Sorter:
    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.subcommand: list[str] = []
        self.proper: list[str] = []
        self.is_listed = True
        self.own_start = 0
        self.flags: set[str] = set()
        self.first_flags: set[str] = set()
        self.operands: list[str] = []
        self._is_past_dashes = False

    def sort(self, words: tuple[str, ...]) -> int:
        """Returns where the wrapped command starts, which is past the end if there is none."""
        remaining = enumerate(words)
        for index, word in remaining:
            entry, may_wrap = self.entry, self._may_wrap()
            if may_wrap and word in entry.wraps_after and len(self.operands) <= entry.skips:
                return index + 1
            if word == "--" and self._takes_flags():
                self._is_past_dashes = True
            elif (word in entry.value_flags or (word.startswith("-") and word != "-")) and self._takes_flags():
                if self._add_flag(word):
                    next(remaining, None)
            elif not (may_wrap and self._may_start_command(word)):
                self._add_word(word, index)
            elif "=" in word:
                continue  # A variable for the command: `env NAME=value`.
            elif len(self.operands) < entry.skips:
                self.operands.append(word)
            else:
                return index
        return len(words)

    def _takes_flags(self) -> bool:
        # A task runner hands what follows `--` to its task, as flags.
        return not self._is_past_dashes or "named-tasks" in self.entry.traits

    def _may_wrap(self) -> bool:
        return self.entry.wraps is not None and self.is_listed and self.flags.isdisjoint(self.entry.wraps_unless)

    def _may_start_command(self, word: str) -> bool:
        if self.entry.wraps_after or self.entry.subcommand(word):
            return False
        # `pixi run` starts a program or a task, and the task `test` is not the shell's.
        return not self.entry.runs or bool((named := entry_for(family(word))).names and not may_be_task(named))

    def _add_flag(self, word: str) -> bool:
        """Returns whether the next word is its value."""
        names = _flags_in(self.entry, word)
        found = {*names, *(self.entry.long_names.get(name, name) for name in names)}
        self.flags |= found
        if not (self.operands or self._is_past_dashes or (self.entry.runs and not self.is_listed)):
            self.first_flags |= found
        return "=" not in word and names[-1] in self.entry.value_flags and word.endswith(names[-1][1:])

    def _add_word(self, word: str, index: int) -> None:
        if self.operands or not (self.is_listed and self.entry.has_subcommands):
            self.operands.append(word)
        elif _NAME.fullmatch(word) and (listed := self.entry.subcommand(word)):
            self.subcommand.append(word)
            self.proper.append(word if "*" in listed.names[0] else listed.names[0])
            self.entry, self.own_start = listed, index + 1
        elif _NAME.fullmatch(word) and "." not in word:
            self.subcommand.append(word)
            self.proper.append(word)
            self.is_listed = False
        elif not (word.startswith("+") or "=" in word or word.isdigit()):
            # These may stand before a subcommand: `cargo +nightly`, `make V=1`, `make -j 4`.
            self.operands.append(word)


def may_be_task(entry: Entry) -> bool:
    """Whether this is a system tool with a name that projects give to their tasks: `test`, `fmt`, `install`."""
    return entry.is_system_tool and doing_of_task(entry.names[0]).effect not in ("unknown", "destroys")


def _flags_in(entry: Entry, word: str) -> list[str]:
    """`-r` and `-f` for `-rf`, after the word itself. A letter that takes a value ends them."""
    name = word if word.endswith(("=false", "=none")) else word.partition("=")[0]
    if name in entry.value_flags or "single-dash" in entry.traits or not (cluster := _CLUSTER.match(word)):
        # The value may be joined to the letter: `-i.bak`, `-o/tmp/x`.
        return [name, word[:2]] if word[1:2].isalpha() and word[2:] and not word[2].isalnum() else [name]
    found = [name]
    for letter in cluster[1]:
        found.append(f"-{letter}")
        if found[-1] in entry.value_flags:
            break
    return found
