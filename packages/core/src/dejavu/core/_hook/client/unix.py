"""The client's channel on Linux and macOS: a socket in a folder that only its owner can enter."""

import _socket
import posix
import sys
import time

assert sys.platform != "win32"

STORE_VARIABLES = (b"DEJAVU_HOME", b"XDG_STATE_HOME", b"XDG_CONFIG_HOME", b"HOME")
_PIECE_BYTES = 1 << 16

environ = posix.environ


def read_input(seconds: float) -> "bytes | None":
    """The next piece of stdin, which is empty at its end. None if nothing comes within this time."""
    # The payload is nearly always there already, and loading `select` is a tenth of the client's work.
    was_blocking = posix.get_blocking(0)
    try:
        posix.set_blocking(0, False)
        return posix.read(0, _PIECE_BYTES)
    except BlockingIOError:
        pass
    finally:
        posix.set_blocking(0, was_blocking)
    import select

    return posix.read(0, _PIECE_BYTES) if select.select([0], [], [], seconds)[0] else None


def address(script: str, env: "dict[bytes, bytes]") -> "tuple[bytes, str]":
    """The folder and the name of the socket for this machine, install and store."""
    own, state, config, home = (env.get(name, b"") for name in STORE_VARIABLES)
    if not (own or state or home).startswith(b"/"):
        raise FileNotFoundError
    if own:
        folder = own + b"/state"
    elif state:
        folder = state + b"/dejavu"
    elif sys.platform == "darwin":
        folder = home + b"/Library/Application Support/dejavu"
    else:
        folder = home + b"/.local/state/dejavu"
    # A container or a second machine may share the home, but sees other projects.
    places = posix.uname()[1], posix.stat("/")[1:3], posix.stat(script.rpartition("/")[0])[1:3]
    name = int.from_bytes(repr((places, own or config or home)).encode()) % (2**64 - 59)
    return folder + b"/run", f"{name:016x}"


def enter(folder: bytes) -> None:
    """Go into the socket's folder, if it is private. A socket's whole path may be only 103 bytes long."""
    posix.chdir(folder)
    found = posix.stat(".")
    if found.st_uid != posix.geteuid() or found.st_mode & 0o077:
        raise PermissionError("the folder is not private")


def exchange(folder: bytes, name: str, request: bytes, greeting_seconds: float, seconds: float) -> bytes:
    """Wait to be greeted, send the request, and return the answer."""
    deadline = time.monotonic() + seconds
    enter(folder)
    link = _socket.socket(_socket.AF_UNIX)
    link.settimeout(greeting_seconds)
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
