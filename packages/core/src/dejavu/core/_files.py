"""Replacing a file so that a reader, or a crash, sees the old bytes or the new and nothing between."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

# On Windows a rename fails while an editor or a virus scanner has the target open.
_SHARING_RETRY_SECONDS = (0.01, 0.05, 0.2) if sys.platform == "win32" else ()


def write_atomically(path: Path, data: bytes, *, only_if: Callable[[], bool] = lambda: True) -> bool:
    """Give `path` the content `data` and keep its mode. `only_if` is asked at the last moment, and can call it off."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(path, temporary)
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if not only_if():
            return False
        _rename(temporary, path)
        return True
    finally:
        temporary.unlink(missing_ok=True)


def _rename(source: Path, target: Path) -> None:
    for pause in _SHARING_RETRY_SECONDS:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
