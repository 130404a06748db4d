"""The service behind `statusline`, for when no engine is running."""

import contextlib
import os

from dejavu.core._hook.status_line import status_line
from dejavu.core._paths import Paths
from dejavu.core._store import Store


def status_line_of(folder: str) -> str:
    """From a private copy of the store. A status bar alone starts no engine."""
    paths = Paths.locate()
    with contextlib.closing(Store.snapshot(paths)) as store:
        return status_line(store, paths, folder, os.environ)
