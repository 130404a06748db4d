"""Finds a program's entry: among those that come with dejavu, and those that people add."""

import functools
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from dejavu.core._catalogue.names import family, program_name
from dejavu.core._catalogue.reading import read_entries
from dejavu.core._catalogue.schema import BUILT_IN, Entry, combined
from dejavu.core._regex import regex

ANY_PROGRAM = "*"
UNKNOWN = Entry()
_PROGRAM = b"[[program]]"
_NAMES = regex(rb'\n(?:names|aliases) = "+([^"]+)"')
_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Catalogue:
    """The built-in entries, and `additions` for other programs, of which the earlier counts."""

    def __init__(self, additions: Sequence[Entry] = ()) -> None:
        self._added: dict[str, list[Entry]] = {}
        for entry in map(_as_looked_up, additions):
            for name in dict.fromkeys((*entry.names, *entry.aliases)):
                self._added.setdefault(name, []).append(entry)
        self._found: dict[str, Entry] = {}

    def entry(self, name: str) -> Entry:
        """`names` of the result is the program's proper name: `("make",)` for `gmake`. Empty if it is not known."""
        if name not in self._found:
            if not (entry := _built_in_entry(name) or next(iter(self._added.get(name, ())), None)):
                return UNKNOWN
            # Should `same_as` lead back here, it finds this.
            self._found[name] = entry = replace(entry, names=(name if name in entry.names else entry.names[0],))
            self._found[name] = self._as_its_original(entry) if entry.same_as else entry
        return self._found[name]

    def amendments(self, name: str) -> list[Entry]:
        """The additions for a program that has an entry already. They can only make it stricter."""
        added = self._added.get(name, [])
        return added if not added or name in built_in_texts() else added[1:]

    def _as_its_original(self, entry: Entry) -> Entry:
        original = self.entry(entry.same_as[0])
        for word in entry.same_as[1:]:
            original = original.subcommand(word) or UNKNOWN
        return replace(combined(original, entry), names=entry.same_as)


def _as_looked_up(entry: Entry) -> Entry:
    """People may write `Tool.exe` or `python3`."""
    names, aliases = (tuple(family(program_name(name)) for name in each) for each in (entry.names, entry.aliases))
    return replace(entry, names=names, aliases=aliases)


@functools.cache
def built_in_texts() -> dict[str, tuple[str, bytes]]:
    """Each name's file and its part of that. To parse them all would take a hook longer than the rest of its work."""
    found: dict[str, tuple[str, bytes]] = {}
    for file in Path(__file__).with_name("programs").iterdir():
        for part in file.read_bytes().split(_PROGRAM)[1:]:
            names = b" ".join(_NAMES.findall(part.partition(b"\n[program.")[0]))
            found |= dict.fromkeys(names.decode().split(), (file.name, part))
    return found


def _built_in_entry(name: str) -> Entry | None:
    found = built_in_texts().get(name)
    return _read_built_in(*found) if found else None


@functools.cache
def _read_built_in(file: str, part: bytes) -> Entry:
    return read_entries(_PROGRAM + part, f"{BUILT_IN} {file}")[0]


built_in = Catalogue()
_IN_USE = ContextVar("catalogue", default=built_in)


def use(catalogue: Catalogue) -> None:
    """Read each line by this catalogue from now on, in this thread. Every call begins by choosing its project's."""
    _IN_USE.set(catalogue)


def entry_for(name: str) -> Entry:
    return _IN_USE.get().entry(name)


def amendments_for(name: str) -> list[Entry]:
    return _IN_USE.get().amendments(name)


def cached(size: int) -> Callable[[Callable[[_Key], _Value]], Callable[[_Key], _Value]]:
    """`lru_cache`, for a function whose answer depends on the catalogue in use."""

    def decorate(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
        remembered = functools.lru_cache(size)(lambda key, _catalogue: function(key))
        return functools.wraps(function)(lambda key: remembered(key, _IN_USE.get()))

    return decorate
