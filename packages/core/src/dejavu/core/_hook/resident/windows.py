"""What the resident engine needs from Windows: a lock, a process of its own and a named pipe.

A held lock cannot be handed to another process here, so the engine takes it when it comes up.
"""

import _winapi
import contextlib
import faulthandler
import functools
import msvcrt
import os
import secrets
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from dejavu.core._hook import client
from dejavu.core._hook.client import windows
from dejavu.core._hook.resident import windows_api

assert sys.platform == "win32"

Link = windows.Pipe

NEUTRAL_FOLDER = os.environ.get("SYSTEMROOT", "\\")
"""Where the engine waits. A folder that a process is in cannot be deleted or renamed."""
# PATH is where some builds of Python find their libraries.
_NEEDED = ("DEJAVU_HOME", "LOCALAPPDATA", "APPDATA", "USERPROFILE", "SYSTEMROOT", "PATH", "PATHEXT", "TEMP")
_LOCKED_BYTE = 1024
"""Past the lock file's text, because others cannot read what is locked."""
_REJECT_REMOTE_CLIENTS = 8
_BUFFER_BYTES = 1 << 16


def try_lock(lock: BinaryIO) -> bool:
    lock.seek(_LOCKED_BYTE)
    with contextlib.suppress(OSError):
        msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
        return True
    return False


def remove_files(address: Path, lock_path: Path, lock: BinaryIO) -> None:
    """Remove the engine's files. One that another process has open stays, and does no harm."""
    with contextlib.suppress(OSError):
        address.unlink()
    lock.close()
    with contextlib.suppress(OSError):
        lock_path.unlink()


def prepare_folder(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)


def spawn(command: list[str], words: list[str], address: Path, lock: BinaryIO) -> int:
    """Start the engine with no window and none of this process's handles, and return its process id."""
    start = functools.partial(
        subprocess.Popen,
        [*command, lock.name, *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        cwd=NEUTRAL_FOLDER,
        env={name: os.environ[name] for name in _NEEDED if name in os.environ},
    )
    flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    lock.truncate(0)
    try:
        return start(creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB).pid
    except PermissionError:
        # The host keeps its children in a job that none may leave. The engine then ends with that job.
        return start(creationflags=flags).pid


def open_own_lock(given: str) -> BinaryIO:
    """In the engine: take the lock that `spawn` named on its command line, and sign it."""
    # If the file is gone, the engine was stopped while it came up.
    lock = open(given, "r+b", buffering=0)  # noqa: SIM115 - the caller closes it
    deadline = time.monotonic() + client.DEADLINE_SECONDS
    while not try_lock(lock):
        if time.monotonic() > deadline:
            raise TimeoutError("another engine has the lock")
        time.sleep(0.01)
    # In a virtual environment, the process that `spawn` started is only a launcher of this one.
    lock.seek(0)
    lock.truncate()
    lock.write(b"%d %s " % (os.getpid(), process_mark(os.getpid())))
    return lock


def process_mark(pid: int) -> bytes:
    """What tells this process from another of the same number: here, the time that it started."""
    return b"%d" % windows_api.start_time(pid)


def kill(pid: int) -> None:
    with contextlib.suppress(OSError):
        os.kill(pid, signal.SIGTERM)


def withdraw(address: Path) -> None:
    """Empty the address file, which a client may have open, and wake the engine so that it notices."""
    with contextlib.suppress(OSError):
        name = address.read_text("ascii", "replace").partition(" ")[0]
        address.write_bytes(b"")
        windows.connect(name, time.monotonic()).close()


def exit_after(seconds: int) -> None:
    """End this process, even inside a C library, unless this is called again in time."""
    faulthandler.dump_traceback_later(seconds, exit=True)


class Listener:
    """A pipe with a random name, which it writes to the address file together with its greeting."""

    def __init__(self, address: Path) -> None:
        self.greeting = secrets.token_hex(16).encode()
        self._name = secrets.token_hex(16)
        self._security = windows_api.OwnerOnly()
        self._next = self._new_instance(_winapi.FILE_FLAG_FIRST_PIPE_INSTANCE)
        address.write_bytes(self._name.encode() + b" " + self.greeting)

    @contextlib.contextmanager
    def accept(self, seconds: float) -> Iterator[Link]:
        """The next client, or TimeoutError."""
        # A client that came and left again fails here, and again at the greeting, where it is dropped.
        with contextlib.suppress(BrokenPipeError):
            waiting = _winapi.ConnectNamedPipe(self._next.handle, overlapped=True)
            windows.finish(waiting, _winapi.ERROR_IO_PENDING, time.monotonic() + seconds)
        link, self._next = self._next, self._new_instance()
        with contextlib.closing(link):
            yield link

    def close(self) -> None:
        self._next.close()

    def _new_instance(self, flags: int = 0) -> Link:
        handle = _winapi.CreateNamedPipe(
            windows.PIPE_PREFIX + self._name,
            _winapi.PIPE_ACCESS_DUPLEX | _winapi.FILE_FLAG_OVERLAPPED | flags,
            _winapi.PIPE_TYPE_MESSAGE | _winapi.PIPE_READMODE_MESSAGE | _REJECT_REMOTE_CLIENTS,
            _winapi.PIPE_UNLIMITED_INSTANCES,
            _BUFFER_BYTES,
            _BUFFER_BYTES,
            0,
            self._security.pointer,
        )
        return Link(handle)
