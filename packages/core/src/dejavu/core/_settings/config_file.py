"""Reads `config.toml` as people write it: names and values in any letter case."""

import contextlib
import re
import tomllib
from pathlib import Path

from msgspec import Struct

from dejavu.core._errors import DejavuError
from dejavu.core._regex import regex

PREFIX = "DEJAVU_"

_BOOLEAN_LINE = regex(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b", re.IGNORECASE | re.MULTILINE)


class WrittenSetting(Struct, frozen=True):
    """One entry of the file."""

    key: str
    """As the person spelled it."""
    value: object
    line: int


def setting_name(key: str) -> str:
    """`ttl_days` for `TTL-Days` and for `DEJAVU_TTL_DAYS`."""
    return key.replace("-", "_").upper().removeprefix(PREFIX).lower()


def read_config(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return b""


def toml_text(content: bytes) -> str:
    """The file's text, with `True` and `FALSE` spelled as TOML needs them."""
    return _BOOLEAN_LINE.sub(lambda line: line[1] + line[2].lower(), content.decode("utf-8-sig"))


def parse_config(path: Path, content: bytes) -> dict[str, WrittenSetting]:
    """The file's entries, by the name of their setting."""
    try:
        text = toml_text(content)
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise DejavuError(f"{path}: {error}. It must be TOML, saved as UTF-8.") from None
    entries: dict[str, WrittenSetting] = {}
    for key, value in table.items():
        entry = WrittenSetting(key, value, _line_of(key, text))
        earlier = entries.setdefault(setting_name(key), entry)
        if str(earlier.value).lower() != str(value).lower():
            conflict = f"Line {earlier.line} sets it to something else. Remove one of the two."
            raise DejavuError(f"{path}:{entry.line}: {key}: {conflict}")
    return entries


def intact_entries(path: Path) -> dict[str, object]:
    """What each line sets when it is read alone. A setting with two different values has none."""
    values: dict[str, list[object]] = {}
    with contextlib.suppress(OSError):
        for line in read_config(path).splitlines():
            with contextlib.suppress(ValueError, RecursionError):
                for key, value in tomllib.loads(toml_text(line)).items():
                    values.setdefault(setting_name(key), []).append(value)
    return {name: each[0] for name, each in values.items() if len({str(value).lower() for value in each}) == 1}


def _line_of(key: str, text: str) -> int:
    for number, line in enumerate(text.splitlines(), 1):
        if line.partition("=")[0].strip(" \t\"'[]") == key:
            return number
    return 1
