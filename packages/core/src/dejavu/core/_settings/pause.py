"""The file that `dejavu pause` leaves. It holds the time at which the pause ends."""

import math
import time
from pathlib import Path

from dejavu.core._files import write_atomically
from dejavu.core._paths import Paths, path_in

UNTIL_RESUMED = math.inf


def paused_until(paths: Paths) -> float | None:
    """When the pause ends, in seconds since the epoch, or None if there is no pause."""
    try:
        end = float(_file(paths).read_bytes())
    except (OSError, ValueError):
        return None
    return end if end > time.time() else None


def start_pause(paths: Paths, end: float) -> None:
    paths.state.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_atomically(_file(paths), f"{end}\n".encode(), private=True)


def end_pause(paths: Paths) -> None:
    _file(paths).unlink(missing_ok=True)


def _file(paths: Paths) -> Path:
    return path_in(paths.state, "paused-until")
