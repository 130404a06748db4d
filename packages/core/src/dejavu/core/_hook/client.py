"""The registered hook command: `python -I -S hook.py HOST [ARG...]`.

It is compiled on every tool call, so it stays short, and imports only built-in modules while an engine answers.
"""

import marshal
import sys
import time

PAYLOAD_LIMIT = 16 << 20
GREETING_SECONDS = 1
DEADLINE_SECONDS = 4
STORE_VARIABLES = (b"DEJAVU_HOME", b"XDG_STATE_HOME", b"XDG_CONFIG_HOME", b"HOME")
# Hosts name their folders in variables with these endings. The rest of the environment, tokens included, stays here.
_PREFIXES = (b"DEJAVU_", b"XDG_", b"PATH", b"USERPROFILE")
_SUFFIXES = (b"HOME", b"_DIR", b"DATA", b"_CONFIG")

if sys.platform == "win32":
    import os

    environ = {os.fsencode(name): os.fsencode(value) for name, value in os.environ.items()}
else:
    import posix as os

    environ = os.environ


def pack(payload: bytes) -> bytes:
    try:
        cwd = os.getcwd()
    except OSError:
        cwd = ""
    env = {name: value for name, value in environ.items() if name.startswith(_PREFIXES) or name.endswith(_SUFFIXES)}
    return marshal.dumps((time.time(), sys.argv[1:], cwd, env, payload))


def address(script: str, env: "dict[bytes, bytes]") -> "tuple[bytes, str]":
    """The folder and the name of the socket for this machine, install and store."""
    own, state, config, home = (env.get(name, b"") for name in STORE_VARIABLES)
    folder = (own or (state or home + b"/.local/state") + b"/dejavu") + b"/run"
    # A container or a second machine may share the home, but sees other projects.
    places = [os.stat(path)[1:3] for path in ("/", script.rpartition("/")[0])]
    identity = repr((os.uname()[1], places, own or (config, home))).encode()
    return folder, f"{int.from_bytes(identity) % (2**64 - 59):016x}"


def is_private(folder: "str | bytes") -> bool:
    found = os.stat(folder)
    return found.st_uid == os.geteuid() and not found.st_mode & 0o077


def ask(folder: bytes, name: str, request: bytes) -> bytes:
    """The engine's answer. Raises TimeoutError only if it took the request, and may yet act on it."""
    import _socket

    deadline = time.monotonic() + DEADLINE_SECONDS
    # A socket's path may be 103 bytes long at most, so it is always named from inside its folder.
    os.chdir(folder)
    if not is_private("."):
        raise PermissionError
    link = _socket.socket(_socket.AF_UNIX)
    try:
        try:
            link.settimeout(GREETING_SECONDS)
            link.connect(name)
            link.recv(1)
            link.sendall(request)
            link.shutdown(_socket.SHUT_WR)
        except TimeoutError:
            raise ConnectionError from None
        link.settimeout(deadline - time.monotonic())
        return b"".join(iter(lambda: link.recv(1 << 16), b""))
    finally:
        link.close()


def _leave_isolation() -> None:
    import site
    from os.path import dirname

    # For `pip install --user`. The base is this script's own prefix, whatever the environment says.
    site.USER_BASE, site.ENABLE_USER_SITE = dirname(dirname(dirname(__file__))), True
    site.main()


def _answer(request: bytes) -> "tuple[bytes, bytes]":
    late = False
    if sys.platform != "win32" and environ.get(b"DEJAVU_RESIDENT") != b"0":
        try:
            return marshal.loads(ask(*address(__file__, environ), request))  # type: ignore[no-any-return]
        except TimeoutError:
            late = True
        except (OSError, EOFError):
            pass
    _leave_isolation()
    from dejavu.core._hook import fallback

    return marshal.loads(fallback.give_up(request) if late else fallback.respond(request))  # type: ignore[no-any-return]


def _main() -> None:
    if sys.argv[-1] == "--stdio":
        _leave_isolation()
        from dejavu.core._hook import stdio

        del sys.argv[-1]
        return stdio.serve(pack)
    request = pack(sys.stdin.buffer.read(PAYLOAD_LIMIT + 1))
    # A host may take a broken pipe for a failed hook.
    while sys.stdin.buffer.read(1 << 16):
        pass
    for stream, text in zip((sys.stdout, sys.stderr), _answer(request), strict=True):
        stream.buffer.write(text)
        stream.flush()


if __name__ == "__main__":
    try:
        _main()
    except Exception as fault:
        if environ.get(b"DEJAVU_DEBUG") == b"1":
            print(f"dejavu: no verdict: {fault!a}", file=sys.stderr)
    finally:
        # Whatever happened, the status is 0. This also skips the interpreter's slow teardown.
        os._exit(0)
