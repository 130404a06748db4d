"""Sorts a program's arguments into its subcommand, its flags and its operands, and finds the command that it wraps."""

from typing import NamedTuple

from dejavu.core._catalogue.schema import Entry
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


def sort_arguments(entry: Entry, words: tuple[str, ...]) -> Arguments:
    subcommand: list[str] = []
    proper: list[str] = []
    flags: set[str] = set()
    operands: list[str] = []
    is_listed, flags_ended, is_value, wrapped = True, False, False, None
    for index, word in enumerate(words):
        may_wrap = entry.wraps is not None and is_listed and flags.isdisjoint(entry.wraps_unless)
        if is_value:
            is_value = False
        elif may_wrap and word in entry.wraps_after and len(operands) <= entry.skips:
            wrapped = index + 1
            break
        elif word == "--" and not flags_ended:
            # A task runner hands what follows to its task, as flags.
            flags_ended = "named-tasks" not in entry.traits
        elif not flags_ended and (word in entry.value_flags or (word.startswith("-") and word != "-")):
            names = _flags_in(entry, word)
            flags.update(names, (entry.long_names.get(name, name) for name in names))
            is_value = "=" not in word and names[-1] in entry.value_flags and word.endswith(names[-1][1:])
        elif may_wrap and not entry.wraps_after and not entry.subcommand(word):
            if len(operands) >= entry.skips and "=" not in word:
                wrapped = index
                break
            operands += [word] * ("=" not in word)
        elif operands or not (is_listed and entry.has_subcommands):
            operands.append(word)
        elif _NAME.fullmatch(word) and ((listed := entry.subcommand(word)) or "." not in word):
            subcommand.append(word)
            proper.append(listed.names[0] if listed and "*" not in listed.names[0] else word)
            entry, is_listed = listed or entry, listed is not None
        elif not (word.startswith("+") or "=" in word or word.isdigit()):
            operands.append(word)
    wrapped = wrapped if wrapped is not None and wrapped < len(words) else None
    return Arguments(entry, tuple(subcommand), tuple(proper), is_listed, frozenset(flags), tuple(operands), wrapped)


def _flags_in(entry: Entry, word: str) -> list[str]:
    """`-r` and `-f` for `-rf`, after the word itself. A letter that takes a value ends them."""
    name = word if word.endswith("=false") else word.partition("=")[0]
    if name in entry.value_flags or "single-dash" in entry.traits or not (cluster := _CLUSTER.match(word)):
        return [name, word[:2]] if word[2:3] == "." else [name]
    found = [name]
    for letter in cluster[1]:
        found.append(f"-{letter}")
        if found[-1] in entry.value_flags:
            break
    return found
