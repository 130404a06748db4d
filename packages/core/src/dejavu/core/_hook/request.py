"""What the client sends, and what it gets back."""

import codecs
import json
import marshal
import os
from typing import Self

from msgspec import Struct

from dejavu.core._errors import DejavuError
from dejavu.core._hook.client import PAYLOAD_LIMIT
from dejavu.core._model.calls import Decision
from dejavu.core._regex import regex
from dejavu.core.hosts import Payload

_MOST_VALUES = 250_000
_STRING = regex(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"?')


class Request(Struct, frozen=True):
    """One run of the hook. `at` is when it began: a request that is sent again is the same report at the same time."""

    at: float
    words: list[str]
    cwd: str
    env: dict[str, str]
    body: bytes

    @classmethod
    def unpack(cls, data: bytes) -> Self:
        at, words, cwd, env, body = marshal.loads(data)
        return cls(at, words, cwd, {os.fsdecode(name): os.fsdecode(value) for name, value in env.items()}, body)

    @property
    def host(self) -> str:
        return self.words[0] if self.words else ""

    @property
    def debug(self) -> bool:
        """For when the settings cannot be had."""
        return self.env.get("DEJAVU_DEBUG") == "1"


def parse_payload(body: bytes) -> Payload:
    if len(body) > PAYLOAD_LIMIT:
        raise DejavuError(f"The payload is over {PAYLOAD_LIMIT >> 20} MiB, and was passed through unexamined.")
    if _has_too_many_values(body):
        raise DejavuError(f"The payload has over {_MOST_VALUES:,} values, and was passed through unexamined.")
    try:
        payload = json.loads(body.decode(errors="replace").lstrip(codecs.BOM_UTF8.decode()))
    except (ValueError, RecursionError) as error:
        raise DejavuError(f"The payload is not JSON: {error}") from None
    if not isinstance(payload, dict):
        raise DejavuError("The payload is not a JSON object.")
    return payload


def pack_answer(stdout: str, explained: list[Decision]) -> bytes:
    """The bytes for stdout and for stderr. Both are ASCII, which every console and locale can carry."""
    stderr = "".join(f"dejavu: {each.action}: {each.reason}\n" for each in explained)
    return marshal.dumps((stdout.encode(), stderr.encode("ascii", "backslashreplace")))


def _has_too_many_values(body: bytes) -> bool:
    """Three bytes of JSON can become eighty in memory. Punctuation inside strings costs nothing."""

    def punctuation(text: bytes) -> int:
        return sum(map(text.count, b",[{"))

    return punctuation(body) > _MOST_VALUES and punctuation(_STRING.sub(b"", body, 2 * _MOST_VALUES)) > _MOST_VALUES
