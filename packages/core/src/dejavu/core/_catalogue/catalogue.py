"""Finds a program's entry: among those that come with dejavu, and those that people add."""

import functools
from collections.abc import Callable, Hashable, Sequence
from contextvars import ContextVar
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from dejavu.core._catalogue.reading import read_entries
from dejavu.core._catalogue.schema import EFFECT_OF_JOB, Effect, Entry, inheriting, worst
from dejavu.core._regex import regex

ANY_PROGRAM = "*"
UNKNOWN = Entry()
_PROGRAM = regex(rb"(?m)^(?=\[\[program]])")
_NAMES = regex(rb'(?m)^(?:names|aliases) = "+([^"]+)"')
_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Catalogue:
    """The built-in entries and `additions`, of which the earlier counts."""

    def __init__(self, additions: Sequence[Entry] = ()) -> None:
        self._added = {name.lower(): each for each in reversed(additions) for name in (*each.names, *each.aliases)}
        self._found: dict[str, Entry] = {}

    def entry(self, name: str) -> Entry:
        """`names` of the result is the program's proper name: `("make",)` for `gmake`. Empty if it is not known."""
        if name not in self._found:
            own, added = _built_in_entry(name), self._added.get(name)
            if not (entry := own or added):
                return UNKNOWN
            # Should `same_as` lead back here, it finds this.
            self._found[name] = entry = replace(entry, names=(name if name in entry.names else entry.names[0],))
            entry = self._as_its_original(entry) if entry.same_as else entry
            self._found[name] = _made_stricter(entry, added) if own and added else entry
        return self._found[name]

    def _as_its_original(self, entry: Entry) -> Entry:
        original = self.entry(entry.same_as[0])
        for word in entry.same_as[1:]:
            original = original.subcommand(word) or UNKNOWN
        merged = inheriting(original, entry)
        kept = {name: getattr(original, name) for name in ("subcommands", "bare", "wraps", "skips", "runs", "endless")}
        return replace(merged, **kept, names=entry.same_as)


def _made_stricter(own: Entry, added: Entry) -> Entry:
    """A built-in entry with those additions that cannot make it safer."""
    subcommands = dict(own.subcommands)
    for key, entry in added.subcommands.items() if own.has_subcommands else ():
        for name in (name for name in key.split() if "*" not in name):
            if listed := own.subcommand(name):
                subcommands = {name: _made_stricter(listed, entry)} | {
                    k: v for k, v in subcommands.items() if k != name
                }
            elif _effect(own) == "unknown" or _is_as_strict(entry, own):
                subcommands[name] = entry
    stricter = replace(
        own,
        subcommands=subcommands,
        when=own.when | {key: own.when.get(key, frozenset()) | added.when.get(key, frozenset()) for key in _HARMFUL},
        bypasses=own.bypasses | added.bypasses,
        takes_password=own.takes_password | added.takes_password,
        watch_flags=own.watch_flags | added.watch_flags,
        endless=own.endless or added.endless,
    )
    if added.effect in _HARMFUL and _is_as_strict(added, own):
        return replace(stricter, effect=added.effect, source=added.source)
    return stricter


_HARMFUL: tuple[Effect, ...] = ("changes", "destroys")


def _effect(entry: Entry) -> Effect:
    return entry.effect or (EFFECT_OF_JOB[entry.job] if entry.job else "unknown")


def _is_as_strict(entry: Entry, other: Entry) -> bool:
    return worst((_effect(entry), _effect(other))) == _effect(entry)


@functools.cache
def built_in_texts() -> dict[str, tuple[str, bytes]]:
    """Each name's file and its part of that. To parse them all would take a hook longer than the rest of its work."""
    found: dict[str, tuple[str, bytes]] = {}
    for file in Path(__file__).with_name("programs").iterdir():
        for part in _PROGRAM.split(file.read_bytes())[1:]:
            own_lines = part.partition(b"\n[program.")[0]
            found |= {name: (file.name, part) for names in _NAMES.findall(own_lines) for name in names.decode().split()}
    return found


def _built_in_entry(name: str) -> Entry | None:
    found = built_in_texts().get(name)
    return _read_built_in(*found) if found else None


@functools.cache
def _read_built_in(file: str, part: bytes) -> Entry:
    return read_entries(part, f"built-in {file}")[0]


built_in = Catalogue()
_IN_USE = ContextVar("catalogue", default=built_in)


def use(catalogue: Catalogue) -> None:
    """Read each line by this catalogue from now on, in this thread. Every call begins by choosing its project's."""
    _IN_USE.set(catalogue)


def entry_for(name: str) -> Entry:
    return _IN_USE.get().entry(name)


def cached(size: int) -> Callable[[Callable[[_Key], _Value]], Callable[[_Key], _Value]]:
    """`lru_cache`, for a function whose answer depends on the catalogue in use."""

    def decorate(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
        remembered = functools.lru_cache(size)(lambda key, _catalogue: function(key))
        return functools.wraps(function)(lambda key: remembered(key, _IN_USE.get()))

    return decorate
