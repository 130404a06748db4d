"""From the bytes of a catalogue file to its entries, or to the line of its first mistake."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import fields
from typing import Any, get_args, get_origin

import msgspec

from dejavu.core._catalogue.schema import EFFECT_OF_JOB, Effect, Entry, Wait
from dejavu.core._errors import DejavuError
from dejavu.core._regex import regex

MAX_BYTES = 64 * 1024
_TYPES = {kind: {each.name: each.type for each in fields(kind) if each.name != "source"} for kind in (Entry, Wait)}
_IN_ANY_CASE = ("effect", "job", "bare", "traits", "writes", "wraps", "runs", "endless", "language", "on")
_TABLE = "program"
_HEADER = regex(rf"(?i)\s*\[\[\s*{_TABLE}\s*]]")


def read_entries(content: bytes, source: str) -> list[Entry]:
    """A file has one program at its top, or a `[[program]]` for each. Raises `DejavuError`."""
    if len(content) > MAX_BYTES:
        raise DejavuError(f"{source}:1: The file is over the limit of {MAX_BYTES // 1024} KiB.")
    try:
        text = content.decode("utf-8-sig")
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        raise DejavuError(f"{source}:{place[1] if place else 1}: This is not TOML saved as UTF-8.") from None
    has_several = [name.lower() for name in document] == [_TABLE]
    tables = next(iter(document.values())) if has_several else [document] * bool(document)
    if not isinstance(tables, list):
        raise DejavuError(f"{source}:1: Each program must start with a line [[{_TABLE}]].")
    return [_entry(table, source, text, position) for position, table in enumerate(tables)]


class _FieldError(ValueError):
    """Its arguments are what is wrong, and then the keys that lead there."""


def _entry(table: object, source: str, text: str, position: int) -> Entry:
    try:
        entry = Entry(**_fields(Entry, table, source), source=source)
        if not entry.names:
            raise _FieldError("A program needs `names`")
    except (_FieldError, RecursionError) as error:
        reason, *keys = error.args
        name = re.sub(r"[^\w.-]", "?", ".".join(keys))[:80] or _TABLE
        raise DejavuError(f"{source}:{_line_of(keys, text, position)}: {name}: {reason[:100]}.") from None
    return entry


def _fields(kind: type[Entry | Wait], table: object, source: str) -> dict[str, Any]:
    found = {}
    for key, value in _as_table(table).items():
        name = key.lower().replace("-", "_")
        try:
            if name not in _TYPES[kind]:
                raise _FieldError("No such field")
            if name in found:
                raise _FieldError("It is given twice")
            found[name] = _value(name, value, _TYPES[kind][name], source)
        except (_FieldError, msgspec.ValidationError, re.error, OverflowError, TypeError) as error:
            reason, *keys = error.args
            raise _FieldError(reason, key, *keys) from None
    return found


def _value(name: str, value: object, wanted: Any, source: str) -> object:
    if name == "subcommands":
        return {key: _subcommand(key, each, source) for key, each in _as_table(value).items()}
    if name == "waits":
        return tuple(Wait(**_fields(Wait, each, source)) for each in msgspec.convert(value, list))
    if get_origin(wanted) is dict:
        keys, values = get_args(wanted)
        return {
            msgspec.convert(key.lower() if keys is Effect else key, keys): _value(name, each, values, source)
            for key, each in _as_table(value).items()
        }
    if isinstance(value, str) and get_origin(wanted) in (frozenset, tuple):
        value = [value] if name == "when_matches" else value.split()
    if name in _IN_ANY_CASE:
        value = [str(each).lower() for each in value] if isinstance(value, list) else str(value).lower()
    converted = msgspec.convert(value, wanted)
    _check(name, converted)
    return converted


def _check(name: str, value: Any) -> None:
    if (name == "switches" and not value) or (isinstance(value, frozenset | tuple) and "" in value):
        raise _FieldError("It is empty, or holds an empty word")
    if isinstance(value, int) and value < 0:
        raise _FieldError("It must not be negative")
    if name == "code_flag" and not {"option", "code"} <= re.compile(value).groupindex.keys():
        raise _FieldError("It needs the groups `option` and `code`")
    for pattern in value if name == "when_matches" else ():
        re.compile(pattern)


def _subcommand(key: str, table: object, source: str) -> Entry:
    """`show = "reads"` is short for `show = { effect = "reads" }`, and `t = "test"` for `t = { job = "test" }`."""
    if not key.strip():
        raise _FieldError("A subcommand needs a name")
    if isinstance(table, str):
        table = {"job" if table.lower() in EFFECT_OF_JOB else "effect": table}
    try:
        return Entry(**_fields(Entry, table, source), source=source)
    except _FieldError as error:
        raise _FieldError(error.args[0], key, *error.args[1:]) from None


def _as_table(value: object) -> Mapping[str, object]:
    if not isinstance(value, dict):
        raise _FieldError("It must be a table")
    return value


def _line_of(keys: list[str], text: str, position: int) -> int:
    """Where each key stands in turn, from the start of its program."""
    lines = text.lower().replace("-", "_").split("\n")
    headers = [index for index, line in enumerate(lines) if _HEADER.match(line)]
    found = headers[position] if position < len(headers) else 0
    for key in keys:
        spelled = re.escape(key.lower().replace("-", "_"))
        named = re.compile(rf"""(?<!\w){spelled}["']?\s*[=.\]]""")
        found = next((index for index in range(found, len(lines)) if named.search(lines[index])), found)
    return found + 1
