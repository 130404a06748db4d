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

if sys.platform == "win32":
    import os

    environ = {os.fsencode(name): os.fsencode(value) for name, value in os.environ.items()}
else:
    import posix as os

    environ = os.environ


def pack(words: "list[str]", payload: bytes) -> bytes:
    try:
        cwd = os.getcwd()
    except OSError:
        cwd = ""
    # Hosts name their folders in variables with such endings. The rest, tokens included, is not passed on.
    starts, ends = (b"DEJAVU_", b"XDG_", b"PATH", b"USERPROFILE"), (b"HOME", b"_DIR", b"DATA", b"_CONFIG")
    env = {name: environ[name] for name in environ if name.startswith(starts) or name.endswith(ends)}
    return marshal.dumps((time.time(), words, cwd, env, payload))


def address(script: str, env: "dict[bytes, bytes]") -> "tuple[bytes, str]":
    """The folder and the name of the socket for this machine, install and store."""
    own, state, config, home = (env.get(name, b"") for name in STORE_VARIABLES)
    base = own or state or home
    if not base.startswith(b"/"):
        raise FileNotFoundError
    # A container or a second machine may share the home, but sees other projects.
    places = os.uname()[1], os.stat("/")[1:3], os.stat(script.rpartition("/")[0])[1:3]
    name = int.from_bytes(repr((places, own or config or home)).encode()) % (2**64 - 59)
    return base + (b"/state" if own else b"/dejavu" if state else b"/.local/state/dejavu") + b"/run", f"{name:016x}"


def enter(folder: bytes) -> None:
    """A socket's path may be only 103 bytes long, so it is always named from inside its folder."""
    os.chdir(folder)
    found = os.stat(".")
    if found.st_uid != os.geteuid() or found.st_mode & 0o077:
        raise PermissionError("the folder is not private")


def ask(folder: bytes, name: str, request: bytes) -> bytes:
    """The engine's answer. TimeoutError means that it has the request, and may yet act on it."""
    import _socket

    deadline = time.monotonic() + DEADLINE_SECONDS
    enter(folder)
    link = _socket.socket(_socket.AF_UNIX)
    link.settimeout(GREETING_SECONDS)
    try:
        link.connect(name)
        link.recv(1)
        link.sendall(request)
        link.shutdown(_socket.SHUT_WR)
    except OSError:
        link.close()
        raise ConnectionError from None
    link.settimeout(max(deadline - time.monotonic(), 0.01))
    return b"".join(iter(lambda: link.recv(65536), b""))


def _find_package() -> None:
    import gc
    import site

    gc.disable()
    # For `pip install --user`. The base is this script's own prefix, whatever the environment says.
    site.USER_BASE, site.ENABLE_USER_SITE = __file__[: -len("/share/dejavu/hook.py")], True
    site.main()


def _main(words: "list[str]") -> None:
    if words[-1:] in (["--stdio"], ["--engine"]):
        _find_package()
        from dejavu.core._hook.main import serve

        serve(__file__, words)
        return
    request = pack(words, sys.stdin.buffer.read(PAYLOAD_LIMIT + 1))
    # A host may take a broken pipe for a failed hook.
    while sys.stdin.buffer.read(65536):
        pass
    try:
        if sys.platform == "win32" or environ.get(b"DEJAVU_RESIDENT") == b"0":
            raise ConnectionError
        stdout, stderr = marshal.loads(ask(*address(__file__, environ), request))
    except (OSError, EOFError) as fault:
        _find_package()
        from dejavu.core._hook.main import fall_back

        stdout, stderr = marshal.loads(fall_back(__file__, request, fault))
    for stream, text in (sys.stdout, stdout), (sys.stderr, stderr):
        stream.buffer.write(text)
        stream.flush()


if __name__ == "__main__":
    try:
        _main(sys.argv[1:])
    except Exception as fault:
        if environ.get(b"DEJAVU_DEBUG") == b"1":
            print(f"dejavu: none: {fault!a}", file=sys.stderr)
    finally:
        # Whatever happened, the status is 0. This also skips the interpreter's teardown.
        os._exit(0)
