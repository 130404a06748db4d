"""Replacing a file so that a reader, or a crash, sees the old bytes or the new and nothing between."""

import contextlib
import os
import shutil
import sys
import time
from collections.abc import Callable
from pathlib import Path

PRIVATE_MODE = 0o600
# On Windows a rename fails while an editor or a virus scanner has the target open.
_SHARING_RETRY_SECONDS = (0.01, 0.05, 0.2) if sys.platform == "win32" else ()


def write_atomically(
    path: Path, data: bytes, *, only_if: Callable[[], bool] = lambda: True, private: bool = False
) -> bool:
    """Give `path` the content `data`. `only_if` is asked at the last moment, and can call it off.

    The file keeps its mode. With `private`, only its owner can read it.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    # Whoever opens a file while it is still empty can read it later, so it must never be too open.
    mode = PRIVATE_MODE if private or path.exists() else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            if not private:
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


def make_private(path: Path) -> None:
    """Let only its owner read the file, where the file system has such modes."""
    with contextlib.suppress(OSError):
        path.chmod(PRIVATE_MODE)


def open_privately(name: str, flags: int) -> int:
    """An `opener` for `open`: a file that it creates can be read only by its owner."""
    return os.open(name, flags, PRIVATE_MODE)


def _rename(source: Path, target: Path) -> None:
    for pause in _SHARING_RETRY_SECONDS:
        try:
            source.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    source.replace(target)
