"""The resident engine of this install and store, as the command line sees it."""

import contextlib
import sys
from dataclasses import dataclass

from dejavu.core._hook.command import hook_script

if sys.platform != "win32":
    from dejavu.core._hook.residence import Residence


@dataclass(frozen=True, slots=True)
class EngineStatus:
    running: bool = False
    answering: bool = False
    pid: int | None = None
    socket: str | None = None


def engine_status() -> EngineStatus:
    if sys.platform != "win32":
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            residence = Residence.of(str(hook_script()))
            if pid := residence.pid():
                return EngineStatus(True, residence.answers(), pid, str(residence.socket))
    return EngineStatus()


def stop_engine() -> bool:
    """Whether there was one to stop."""
    if sys.platform != "win32":
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            return Residence.of(str(hook_script())).stop()
    return False
