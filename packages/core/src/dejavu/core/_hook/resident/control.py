"""The resident engine of this install and store, as the command line sees it."""

import contextlib
from dataclasses import dataclass

from dejavu.core._hook.command import hook_script
from dejavu.core._hook.resident.process import EngineProcess


@dataclass(frozen=True, slots=True)
class EngineStatus:
    running: bool = False
    answering: bool = False
    pid: int | None = None
    socket: str | None = None
    """On Windows, the file that names the engine's pipe."""


def engine_status() -> EngineStatus:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        process = EngineProcess.of(str(hook_script()))
        if pid := process.pid():
            return EngineStatus(True, process.answers(), pid, str(process.address))
    return EngineStatus()


def stop_engine() -> bool:
    """Stop the engine, and say whether there was one."""
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        return EngineProcess.of(str(hook_script())).stop()
    return False
