"""Finding a project's memory folder from one of its subfolders."""

import os
from pathlib import Path

from dejavu.core._project.workspace import Disk
from dejavu.recall._protocol import INDEX, MEMORY_ROOT


def nearest_root() -> Path:
    """The first memory folder with an index, from the working folder upwards but not beyond its repository.

    The path is relative. Where there is none, it is the one that `init` would create.
    """
    place = Disk(None).locate(os.getcwd())
    here = Path(place.folder)
    in_repository = place.project.file is not None
    for folder in (here, *here.parents):
        if os.path.isfile(folder / MEMORY_ROOT / INDEX):
            return Path(os.path.relpath(folder / MEMORY_ROOT, here))
        if in_repository and folder == Path(place.worktree):
            break
    return Path(MEMORY_ROOT)
