"""JSON lines on stdio, for a host that keeps one child: `{"id", "payload"}` in, `{"id", "answer"}` out."""

import json
import marshal
import sys
from collections.abc import Iterator
from typing import BinaryIO

from dejavu.core._errors import DejavuError
from dejavu.core._hook.client import PAYLOAD_LIMIT, pack
from dejavu.core._hook.dispatch import Dispatcher
from dejavu.core._hook.request import parse_payload
from dejavu.core._regex import regex

_LEADING_ID = regex(rb'\s*\{\s*"id"\s*:\s*(\d{1,18})')


def serve(dispatcher: Dispatcher, words: list[str]) -> None:
    for line in _lines(sys.stdin.buffer):
        number, payload = _open_envelope(line)
        answer, explanations = marshal.loads(dispatcher.respond(pack(words, payload)))
        sys.stderr.buffer.write(explanations)
        sys.stderr.flush()
        print(json.dumps({"id": number, "answer": json.loads(answer or "null")}), flush=True)


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line that is not blank. Of one that is too long, only enough to show that it is."""
    while line := stream.readline(PAYLOAD_LIMIT + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(1 << 16)
        if not line.isspace():
            yield line


def _open_envelope(line: bytes) -> tuple[object, bytes]:
    """A line that cannot be opened goes on whole, for the dispatcher to turn away and log."""
    try:
        envelope = parse_payload(line)
    except DejavuError:
        found = _LEADING_ID.match(line)
        return int(found[1]) if found else None, line
    payload = json.dumps(envelope.get("payload"), ensure_ascii=False, separators=(",", ":"))
    return envelope.get("id"), payload.encode(errors="backslashreplace")
