"""Where the engine of one install and store lives: its socket, and a lock file that it holds for life.

The lock file names the holder and says whether it ever came up. Its modification time is the engine's pulse.
"""

import contextlib
import fcntl
import os
import signal
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from dejavu.core._errors import DejavuError
from dejavu.core._hook import client

STUCK_SECONDS = 15
"""An engine with no pulse for this long is killed."""
RETRY_SECONDS = 30
"""After an engine has failed to come up, as in a sandbox that ends stray processes, none is started for this long."""
READY = b"ready"


@dataclass(frozen=True, slots=True)
class Residence:
    script: str
    socket: Path

    @classmethod
    def of(cls, script: str) -> Self:
        folder, name = client.address(script, dict(os.environb))
        return cls(script, Path(os.fsdecode(folder), name))

    @property
    def lock(self) -> Path:
        return self.socket.with_suffix(".lock")

    def start(self, idle_seconds: float) -> None:
        """Start an engine unless there is one, and do not wait for it. Raises OSError where none can be had."""
        for folder in (self.socket.parent.parent, self.socket.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        client.enter(bytes(self.socket.parent))
        with self.lock.open("a+b", buffering=0) as lock:
            is_free = _acquire(lock) or (_age(lock) > STUCK_SECONDS and _seize(lock))
            if is_free and os.fstat(lock.fileno()).st_nlink and not _failed_lately(lock):
                self._spawn(lock, idle_seconds)

    def pid(self) -> int | None:
        """The running engine's process id."""
        with self.lock.open("rb") as lock:
            if not _acquire(lock) and (words := _words(lock)):
                return int(words[0])
        return None

    def answers(self) -> bool:
        with contextlib.suppress(OSError), contextlib.chdir("/"):
            client.ask(bytes(self.socket.parent), self.socket.name, b"")
            return True
        return False

    def stop(self) -> bool:
        """Let the engine finish its request, and wait until it is gone. Returns whether there was one."""
        with self.lock.open("rb") as lock:
            if running := not _acquire(lock):
                self._evict()
            if not (_acquire(lock, client.DEADLINE_SECONDS) or _seize(lock)):
                raise DejavuError(f"The engine did not stop. End the process that holds {self.lock}.")
            self.vacate(lock)
        return running

    def vacate(self, lock: BinaryIO) -> None:
        """Remove the files, unless `lock` is gone already and they are a successor's."""
        if os.fstat(lock.fileno()).st_nlink:
            self.socket.unlink(missing_ok=True)
            self.lock.unlink(missing_ok=True)

    def _spawn(self, lock: BinaryIO, idle_seconds: float) -> None:
        # Listening here shows that a socket can be had before a process is spent, and lets later calls queue at once.
        self.socket.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(self.socket.name)
            listener.listen(socket.SOMAXCONN)
            needed = (*client.STORE_VARIABLES, b"LD_LIBRARY_PATH")
            words = (str(lock.fileno()), str(idle_seconds), "--engine")
            lock.truncate(0)
            engine = subprocess.Popen(
                [sys.executable, "-I", "-S", "-X", "utf8", self.script, *words],
                stdin=listener.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                pass_fds=[lock.fileno()],
                cwd="/",
                env={name: value for name, value in os.environb.items() if name in needed},
                start_new_session=True,
            )
        lock.write(b"%d %s " % (engine.pid, _pid_namespace()))

    def _evict(self) -> None:
        """Remove the socket, and wake the engine so that it notices."""
        with contextlib.chdir(self.socket.parent), socket.socket(socket.AF_UNIX) as link:
            link.setblocking(False)
            link.connect_ex(self.socket.name)
            self.socket.unlink(missing_ok=True)


def _acquire(lock: BinaryIO, seconds: float = 0) -> bool:
    deadline = time.monotonic() + seconds
    while True:
        with contextlib.suppress(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            return True
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.01)


def _words(lock: BinaryIO) -> list[bytes]:
    return os.pread(lock.fileno(), 256, 0).split()


def _age(lock: BinaryIO) -> float:
    return abs(time.time() - os.fstat(lock.fileno()).st_mtime)


def _failed_lately(lock: BinaryIO) -> bool:
    words = _words(lock)
    return bool(words) and READY not in words and _age(lock) < RETRY_SECONDS


def _seize(lock: BinaryIO) -> bool:
    """Kill the holder and take the lock."""
    match _words(lock):
        # In another namespace, the same number is another process.
        case [pid, namespace, *_] if namespace == _pid_namespace():
            with contextlib.suppress(ProcessLookupError):
                os.kill(int(pid), signal.SIGKILL)
            return _acquire(lock, client.GREETING_SECONDS)
    return False


def _pid_namespace() -> bytes:
    return os.path.basename(os.path.realpath(b"/proc/self/ns/pid"))
