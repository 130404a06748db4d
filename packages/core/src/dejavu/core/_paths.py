"""Where one user's files are."""

import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs


@dataclass(frozen=True, slots=True)
class Paths:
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
        return cls(folders.user_config_path, folders.user_state_path)

    @property
    def settings(self) -> Path:
        return self.config / "config.toml"

    @property
    def global_gates(self) -> Path:
        return self.config / "gates.json"

    @property
    def database(self) -> Path:
        return self.state / "state.db"

    @property
    def log(self) -> Path:
        return self.state / "log.jsonl"
