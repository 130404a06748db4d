"""Reads which arguments a validation error rejects, and which it asks for."""

import re
from collections.abc import Iterator

from msgspec import Struct

from dejavu.core._causes.wording import compiled
from dejavu.core._regex import regex

ARGUMENT_NAME = regex(r"[A-Za-z_][A-Za-z0-9_-]{0,39}")

_MOST_CHARACTERS = 8_000
_MOST_NAMES = 40
_NAME = r"[A-Za-z_][\w-]{0,39}+"
_QUOTED = rf"""["'`]{_NAME}["'`]"""
_ONE = rf"""["'`]?(?P<names>{_NAME})["'`]?"""
# Without quotes, a name is told from prose by the punctuation that follows it.
_ITEM = rf"""(?:{_QUOTED}|{_NAME}(?=[,;?\])"\n]|\.(?!\w)|$))"""
_LIST = rf"\[?(?P<names>{_ITEM}(?:,? ?(?:and |or )?{_ITEM}){{0,30}})"
_QUOTED_LIST = rf"(?P<names>{_QUOTED}(?:,? ?(?:and )?{_QUOTED}){{0,30}})"
_NOUN = r"(?:arg(?:ument)?|param(?:eter)?|field|key|propert(?:y|ie)|option|input)(?:s|\(s\))?"
_ABSENT = r"(?:Required|Field required|[\w :,]{0,60}received undefined)"
_PATH = rf"""["'](?:path|loc)["']: ?[\[(]\s*+["'](?P<names>{_NAME})["'],?\s*+[\])]"""

_UNKNOWN = (
    # pydantic, and LangChain's shorter form of it
    rf"(?m)(?:^| ){_ONE}:?\s+(?:Unexpected keyword argument|Extra inputs are not permitted|extra fields not permitted)",
    rf"""{_PATH},\s*+["']msg["']: ?["'](?:Extra inputs|Unexpected keyword)""",
    # zod
    rf'"keys": ?\[\s*+(?P<names>{_QUOTED}(?:,\s*+{_QUOTED}){{0,30}})',
    # JSON Schema
    rf"Additional properties are not allowed \({_QUOTED_LIST}",
    rf"""(?i)additional ?propert(?:y|ies)["']?:? {_LIST}""",
    # Python, serde, Go, zod's summary and plain words
    rf"(?i)\b(?:unknown|unexpected|unrecogni[sz]ed|unsupported|extra|no such) (?:keyword |named )?{_NOUN}"
    rf"(?: in object)?:? {_LIST}",
    rf"(?i)\b{_ONE} (?:is|was) (?:not (?:an? )?(?:valid|known|recogni[sz]ed|supported) {_NOUN}|not allowed|renamed)",
)
_MISSING = (
    rf"(?m)(?:^| ){_ONE}:?\s+(?:[Ff]ield required|Missing required (?:keyword only )?argument \[|Required$)",
    rf"""{_PATH},\s*+["'](?:message|msg)["']: ?["']{_ABSENT}""",
    rf"(?m){_ABSENT}\s+(?:→ )?at (?P<names>{_NAME})(?![\w.\[-])",
    rf"(?m)(?:^| )(?P<names>{_NAME}): (?:Missing key$|Invalid input: expected \w+, received undefined)",
    rf"(?i){_QUOTED_LIST} (?:{_NOUN} )?(?:is|are) (?:a )?(?:required|missing)\b",
    rf"(?i)\b{_NOUN} (?P<names>{_NAME}) is (?:required|missing)\b",
    rf"(?i)\b(?:missing(?: \d+)?(?: required)?|required)(?: positional| keyword-only)? {_NOUN}"
    rf"(?:: | (?=[\[\"'`])){_LIST}",
    rf"(?i)\bmissing (?:required )?{_QUOTED_LIST}",
)
_OFFERED = (
    rf"(?i)\b(?:did you mean|perhaps you meant|renamed to):? {_LIST}",
    rf"(?i)\buse {_ONE} instead",
    rf"(?i)\b(?:valid|allowed|accepted|available|supported|expected) {_NOUN}(?: are)?:? {_LIST}",
    rf"(?i)\bexpected(?: one of)?:? {_LIST}",
    # "A token is required" names no argument, so this counts only once a call with that name has worked.
    rf"(?i)\b{_ONE} (?:{_NOUN} )?is (?:required|missing)\b",
)


class Complaint(Struct, frozen=True):
    """What an error says about a call's arguments. Only `unknown` is sure to hold no value of the call."""

    unknown: tuple[str, ...] = ()
    """The call's own arguments that the tool does not take."""
    missing: tuple[str, ...] = ()
    """Those that it needs and was not given."""
    offered: tuple[str, ...] = ()
    """Those that it suggests, lists as valid, or may be asking for."""


def read_complaint(error: str, given: tuple[str, ...]) -> Complaint:
    """`given` are the names of the call's arguments."""
    # The error may be JSON inside JSON.
    text = re.sub(r"\\+n", "\n", re.sub(r'\\+"', '"', error[:_MOST_CHARACTERS]))
    named_unknown = set(_names(_UNKNOWN, text))
    return Complaint(
        unknown=tuple(name for name in given if name in named_unknown),
        missing=_not_given(_MISSING, text, given),
        offered=_not_given(_OFFERED, text, given),
    )


def _not_given(wordings: tuple[str, ...], text: str, given: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(set(_names(wordings, text)).difference(given)))[:_MOST_NAMES]


def _names(wordings: tuple[str, ...], text: str) -> Iterator[str]:
    for wording in wordings:
        for found in compiled(wording).finditer(text):
            yield from (name for name in ARGUMENT_NAME.findall(found["names"]) if name not in ("and", "or"))
