"""Where one user's files are."""

import os
import sys
from functools import lru_cache
from pathlib import Path

import platformdirs
from msgspec import Struct


@lru_cache(maxsize=256)
def path_in(folder: str | Path, *names: str) -> Path:
    """For a file that every hook looks at. Building its `Path` anew takes longer than the look."""
    return Path(folder, *names)


@lru_cache(maxsize=256)
def path_beside(file: Path, name: str) -> Path:
    """The same, for a file in the folder of another."""
    return file.with_name(name)


class Paths(Struct, frozen=True):
    config: Path
    """What a person may edit."""
    state: Path
    """What only dejavu writes."""

    @classmethod
    def locate(cls, home: str | os.PathLike[str] | None = None) -> "Paths":
        if home := home or os.environ.get("DEJAVU_HOME"):
            # Subfolders, because the predecessor keeps files of the same names directly in DEJAVU_HOME.
            root = Path(home).expanduser().absolute()
            return cls(root / "config", root / "state")
        folders = platformdirs.PlatformDirs("dejavu", appauthor=False)
        paths = cls(folders.user_config_path, folders.user_state_path)
        if sys.platform == "darwin" and not paths.database.exists():
            # Before 4.6, platformdirs ignored the XDG variables on macOS. A store from then stays in use.
            library = Path.home() / "Library" / "Application Support" / "dejavu"
            if library != paths.state and cls(library, library).database.exists():
                return cls(library, library)
        return paths

    @property
    def settings(self) -> Path:
        return path_in(self.config, "config.toml")

    @property
    def global_gates(self) -> Path:
        return self.config / "gates.json"

    @property
    def database(self) -> Path:
        return path_in(self.state, "state.db")

    @property
    def trust(self) -> Path:
        return self.state / "trust"

    @property
    def log(self) -> Path:
        return path_in(self.state, "log.jsonl")
