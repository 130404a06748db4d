"""The resident engine of one install and store, from outside: starting it, finding it and stopping it.

It has two files. The address is its socket or, on Windows, names its pipe. The lock file, which it
holds for life, names it and says whether it ever came up, and is touched every second.
"""

import contextlib
import os
import sys
import time
from pathlib import Path
from typing import BinaryIO, Self

from msgspec import Struct

from dejavu.core._errors import DejavuError
from dejavu.core._hook import client

if sys.platform == "win32":
    from dejavu.core._hook.resident import windows as system
else:
    from dejavu.core._hook.resident import unix as system

__all__ = ["READY", "STUCK_SECONDS", "EngineProcess", "system"]

STUCK_SECONDS = 15
"""An engine that has not touched its lock file for this long is killed."""
RETRY_SECONDS = 30
"""After an engine has failed to come up, as in a sandbox that ends stray processes, none is started for this long."""
READY = b"ready"


class EngineProcess(Struct, frozen=True):
    script: str
    address: Path

    @classmethod
    def of(cls, script: str) -> Self:
        env = {os.fsencode(name): os.fsencode(value) for name, value in os.environ.items()}
        folder, name = client.address(script, env)
        return cls(script, Path(os.fsdecode(folder), name))

    @property
    def lock(self) -> Path:
        return self.address.with_suffix(".lock")

    def start(self, idle_seconds: float) -> None:
        """Start an engine unless there is one, and do not wait for it. Raises OSError where none can be had."""
        system.prepare_folder(self.address.parent)
        with self.lock.open("a+b", buffering=0) as lock:
            is_free = _acquire(lock) or (_age(lock) > STUCK_SECONDS and _seize(lock))
            if is_free and os.fstat(lock.fileno()).st_nlink and not _is_too_soon(lock):
                command = [sys.executable, "-I", "-S", "-X", "utf8", self.script]
                pid = system.spawn(command, [str(idle_seconds), "--engine"], self.address, lock)
                lock.write(b"%d %s " % (pid, system.process_mark(pid)))

    def pid(self) -> int | None:
        """The running engine's process id."""
        with self.lock.open("rb", buffering=0) as lock:
            if not _acquire(lock) and (words := _words(lock)):
                return int(words[0])
        return None

    def answers(self) -> bool:
        with contextlib.suppress(OSError), contextlib.chdir(system.NEUTRAL_FOLDER):
            client.ask(bytes(self.address.parent), self.address.name, b"")
            return True
        return False

    def stop(self) -> bool:
        """Let the engine finish its request, and wait until it is gone. Returns whether there was one."""
        with self.lock.open("rb", buffering=0) as lock:
            is_running = not _acquire(lock)
            if is_running:
                system.withdraw(self.address)
                if not (_acquire(lock, client.DEADLINE_SECONDS) or _seize(lock)):
                    raise DejavuError(f"The engine did not stop. End the process that holds {self.lock}.")
            self.remove_files(lock)
        return is_running

    def remove_files(self, held_lock: BinaryIO) -> None:
        system.remove_files(self.address, self.lock, held_lock)


def _acquire(lock: BinaryIO, seconds: float = 0) -> bool:
    deadline = time.monotonic() + seconds
    while not system.try_lock(lock):
        if time.monotonic() >= deadline:
            return False
        time.sleep(0.01)
    return True


def _words(lock: BinaryIO) -> list[bytes]:
    lock.seek(0)
    return lock.read(256).split()


def _age(lock: BinaryIO) -> float:
    return abs(time.time() - os.fstat(lock.fileno()).st_mtime)


def _is_too_soon(lock: BinaryIO) -> bool:
    """Whether the last engine was started lately, and has failed to come up or is still doing so."""
    words = _words(lock)
    return bool(words) and READY not in words and _age(lock) < RETRY_SECONDS


def _seize(lock: BinaryIO) -> bool:
    """Kill the holder and take the lock."""
    match _words(lock):
        case [pid, mark, *_] if mark == system.process_mark(int(pid)):
            system.kill(int(pid))
            return _acquire(lock, client.GREETING_SECONDS)
    return False
