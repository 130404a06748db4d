"""JSON Lines in which one damaged line does not spoil the rest.

Importing `json`, and with it `re`, takes longer than scanning 1,000 records, so this calls the C functions behind it.
"""

from __future__ import annotations

from _json import encode_basestring, make_scanner

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any, NoReturn

    Entry = dict[str, Any]


class _Options:
    strict = True
    object_hook = object_pairs_hook = None
    # Every number is a float, as in JavaScript: an integer of any length is then safe to compute with.
    parse_int = parse_float = float

    @staticmethod
    def parse_constant(constant: str) -> NoReturn:
        raise ValueError(f"{constant} is not a JSON value")


_read_value = make_scanner(_Options)  # type: ignore[arg-type]


def entries(lines: Iterable[bytes]) -> Iterator[tuple[int, Entry | str]]:
    """For each line that is not blank, its number and its object, or else the reason why it holds none."""
    for number, line in enumerate(lines, 1):
        try:
            text = line.decode().removeprefix("\ufeff").strip()
            if not text:
                continue
            value, end = _read_value(text, 0)
        except UnicodeDecodeError:
            yield number, "the line is not UTF-8; save the file as UTF-8"
        except RecursionError:
            yield number, "invalid JSON: nested too deeply"
        # Some versions of the scanner raise SystemError for bad syntax until `json` has been imported.
        except (StopIteration, ValueError, SystemError):
            yield number, _fault(text)
        else:
            yield number, value if end == len(text) and isinstance(value, dict) else _fault(text)


def _fault(text: str) -> str:
    import json

    try:
        json.loads(text, parse_int=float, parse_constant=_Options.parse_constant)
    except json.JSONDecodeError as error:
        return f"invalid JSON: {error.msg} (column {error.colno})"
    except (ValueError, RecursionError) as error:
        return f"invalid JSON: {error}"
    return "the line is not a JSON object"


def indented(value: object, margin: str = "\n") -> str:
    """A result as `json.dumps(value, indent=2, ensure_ascii=False)` gives it."""
    inner = f"{margin}  "
    if isinstance(value, dict) and value:
        members = (f"{inner}{encode_basestring(name)}: {indented(each, inner)}" for name, each in value.items())
        return "{" + ",".join(members) + margin + "}"
    if isinstance(value, list) and value:
        return "[" + ",".join(inner + indented(each, inner) for each in value) + margin + "]"
    return encode_basestring(value) if isinstance(value, str) else repr(value).lower()
