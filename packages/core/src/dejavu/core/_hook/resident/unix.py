"""What the resident engine needs from Linux and macOS: a lock, a process of its own and a socket.

The hook that starts the engine hands it the held lock and, as stdin, the listening socket.
"""

import contextlib
import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from dejavu.core._hook.client import unix

assert sys.platform != "win32"

NEUTRAL_FOLDER = "/"
"""Where the engine waits, so that it keeps no project's folder in use."""


def try_lock(lock: BinaryIO) -> bool:
    with contextlib.suppress(BlockingIOError):
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        return True
    return False


def remove_files(address: Path, lock_path: Path, lock: BinaryIO) -> None:
    """Remove the engine's files, unless `lock` is gone already and they are a successor's."""
    if os.fstat(lock.fileno()).st_nlink:
        address.unlink(missing_ok=True)
        lock_path.unlink(missing_ok=True)


def prepare_folder(folder: Path) -> None:
    for each in (folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    unix.enter(bytes(folder))


def spawn(command: list[str], words: list[str], address: Path, lock: BinaryIO) -> int:
    """Start the engine, from inside its folder, and return its process id."""
    # Listening here shows that a socket can be had before a process is spent, and lets later calls queue at once.
    address.unlink(missing_ok=True)
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address.name)
        listener.listen(socket.SOMAXCONN)
        needed = (*unix.STORE_VARIABLES, b"LD_LIBRARY_PATH", b"PATH")
        lock.truncate(0)
        engine = subprocess.Popen(
            [*command, str(lock.fileno()), *words],
            stdin=listener.fileno(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            pass_fds=[lock.fileno()],
            cwd=NEUTRAL_FOLDER,
            env={name: value for name, value in os.environb.items() if name in needed},
            start_new_session=True,
        )
    return engine.pid


def open_own_lock(given: str) -> BinaryIO:
    """In the engine: the lock that `spawn` named on its command line."""
    return open(int(given), "ab", buffering=0)


def process_mark(pid: int) -> bytes:
    """What tells this process from another of the same number: here, the namespace of the numbers."""
    return os.path.basename(os.path.realpath(b"/proc/self/ns/pid"))


def kill(pid: int) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)


def withdraw(address: Path) -> None:
    """Remove the socket, and wake the engine so that it notices."""
    with contextlib.chdir(address.parent), socket.socket(socket.AF_UNIX) as link:
        link.setblocking(False)
        link.connect_ex(address.name)
        address.unlink(missing_ok=True)


def exit_after(seconds: int) -> None:
    """End this process, even inside a C library, unless this is called again in time."""
    signal.alarm(seconds)


class Link:
    """A connection to one client. An operation past its deadline raises an OSError."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection

    def send(self, message: bytes, deadline: float) -> None:
        self._connection.settimeout(max(deadline - time.monotonic(), 0))
        self._connection.sendall(message)

    def send_last(self, message: bytes, deadline: float) -> None:
        """Send what the client ends with. It reads until the stream ends."""
        self.send(message, deadline)
        self._connection.shutdown(socket.SHUT_WR)

    def receive(self, deadline: float) -> bytes:
        chunks: list[bytes] = []
        while not chunks or chunks[-1]:
            self._connection.settimeout(max(deadline - time.monotonic(), 0))
            chunks.append(self._connection.recv(1 << 16))
        return b"".join(chunks)


class Listener:
    greeting = b"!"

    def __init__(self, address: Path) -> None:
        self._socket = socket.socket(fileno=0)

    @contextlib.contextmanager
    def accept(self, seconds: float) -> Iterator[Link]:
        """The next client, or TimeoutError."""
        self._socket.settimeout(seconds)
        with self._socket.accept()[0] as connection:
            yield Link(connection)

    def close(self) -> None:
        self._socket.close()
