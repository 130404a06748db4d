"""Checks data against a type. Hooks use msgspec for that, since loading pydantic takes longer than all else they do."""

import re
from typing import TypeVar

import msgspec

_T = TypeVar("_T")


class InvalidError(ValueError):
    """Says where the data is wrong and how, and quotes none of it."""

    def __init__(self, location: list[str | int], reason: str) -> None:
        super().__init__(f"Unexpected data at `{'.'.join(map(str, location))}`: {reason}.")
        self.location = location
        self.reason = reason


def validate(data: object, kind: type[_T], *, strict: bool = True) -> _T:
    """`data` as a `kind`. Unless `strict`, a number may be given as text."""
    try:
        return msgspec.convert(data, kind, strict=strict)
    except msgspec.ValidationError as error:
        reason, _, path = str(error).partition(" - at `$")
    location = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path)]
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", reason):
        raise InvalidError([*location, missing[1]], "It is missing")
    raise InvalidError(location, "It is none of the allowed values" if reason.startswith("Invalid enum") else reason)
