"""JSON Lines in which one damaged line does not spoil the rest."""

from __future__ import annotations

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

    Entry = dict[str, Any]


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not a JSON value")


# Every number is a float, as in JavaScript: an integer of any length is then safe to compute with.
_decode = json.JSONDecoder(parse_int=float, parse_constant=_refuse).raw_decode


def entries(lines: Iterable[bytes]) -> Iterator[tuple[int, Entry | str]]:
    """For each line that is not blank, its number and its object, or else the reason why it holds none."""
    for number, line in enumerate(lines, 1):
        try:
            text = line.decode().removeprefix("\ufeff").strip()
            if not text:
                continue
            value, end = _decode(text)
        except UnicodeDecodeError:
            yield number, "the line is not UTF-8; save the file as UTF-8"
        except json.JSONDecodeError as error:
            yield number, f"invalid JSON: {error.msg} (column {error.colno})"
        except (ValueError, RecursionError) as error:
            yield number, f"invalid JSON: {error}"
        else:
            if end < len(text):
                yield number, f"invalid JSON: Extra data (column {end + 1})"
            else:
                yield number, value if isinstance(value, dict) else "the line is not a JSON object"
