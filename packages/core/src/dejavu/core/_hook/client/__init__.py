"""The hook's side of a call: read the host's payload, hand it to the engine, and print the answer.

A copy of this folder is installed beside the hook script as `dejavu_client`, where Python finds it
without `site`. So its imports are relative, and while an engine answers it loads only modules that
are written in C.
"""

import marshal
import sys
import time

if sys.platform == "win32":
    import nt as os

    from . import windows as channel
else:
    import posix as os

    from . import unix as channel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

PAYLOAD_LIMIT = 16 << 20
GREETING_SECONDS = 1
DEADLINE_SECONDS = 4
PAUSE_SECONDS = 0.02
"""When stdin is still open and has been silent this long, a payload that is whole is answered."""
SILENCE_SECONDS = 5
"""When it has been silent this long, the rest of a payload is given up on."""

environ = channel.environ
address = channel.address


def run(script: str, words: "list[str]", load_package: "Callable[[], Any]") -> None:
    """Do what the hook's command line asks, and end the process. The package is loaded only if no engine answers."""
    try:
        if words[-1:] in (["--stdio"], ["--engine"]):
            load_package().serve(script, words)
        else:
            _answer(script, pack(words, read_payload()), load_package)
    except Exception as fault:
        if environ.get(b"DEJAVU_DEBUG") == b"1":
            print(f"dejavu: none: {fault!a}", file=sys.stderr)
    finally:
        # Whatever happened, the status is 0. This also skips the interpreter's teardown.
        os._exit(0)  # type: ignore[attr-defined, unused-ignore]


def read_payload() -> bytes:
    """What the host writes to stdin, which it need not close. Of too much, enough to show that it is."""
    payload = bytearray()
    while chunk := _next_piece(payload):
        # The rest is still read, because a host may take a broken pipe for a failed hook.
        payload += chunk[: PAYLOAD_LIMIT + 1 - len(payload)]
    return bytes(payload)


def pack(words: "list[str]", payload: bytes) -> bytes:
    """The request for one run of the hook."""
    try:
        cwd = os.getcwd()
    except OSError:
        cwd = ""
    # Hosts name their folders in variables with such endings. The rest, tokens included, is not passed on.
    starts = (b"DEJAVU_", b"XDG_", b"PATH", b"USERPROFILE")
    ends = (b"HOME", b"_DIR", b"DATA", b"_CONFIG")
    env = {name: environ[name] for name in environ if name.startswith(starts) or name.endswith(ends)}
    return marshal.dumps((time.time(), words, cwd, env, payload))


def ask(folder: bytes, name: str, request: bytes) -> bytes:
    """The engine's answer. TimeoutError means that it has the request, and may yet act on it."""
    return channel.exchange(folder, name, request, GREETING_SECONDS, DEADLINE_SECONDS)


def _answer(script: str, request: bytes, load_package: "Callable[[], Any]") -> None:
    try:
        if environ.get(b"DEJAVU_RESIDENT") == b"0":
            raise ConnectionError
        stdout, stderr = marshal.loads(ask(*address(script, environ), request))
    except (OSError, EOFError) as fault:
        stdout, stderr = marshal.loads(load_package().fall_back(script, request, fault))
    for stream, text in (sys.stdout, stdout), (sys.stderr, stderr):
        stream.buffer.write(text)
        stream.flush()


def _next_piece(payload: bytearray) -> "bytes | None":
    """Wait for more of stdin, unless nothing more is to be expected."""
    piece = channel.read_input(PAUSE_SECONDS)
    if piece is None and not _is_whole(payload):
        return channel.read_input(SILENCE_SECONDS)
    return piece


def _is_whole(payload: bytearray) -> bool:
    # The first test spares a large payload that comes in pieces from being parsed after each.
    if not payload[-64:].rstrip().endswith(b"}"):
        return False
    import json

    try:
        json.loads(payload.decode(errors="replace").lstrip("\ufeff"))
    except (ValueError, RecursionError):
        return False
    return True
