"""What installing changed, so that uninstalling can put back exactly what was there."""

import hashlib
from pathlib import Path

from pydantic import BaseModel, ValidationError

from dejavu.core._files import write_atomically


class Record(BaseModel):
    """One file that dejavu has written."""

    written: str
    """The fingerprint of what dejavu wrote last."""
    before: str | None
    """That file without dejavu's entries, or None if there would be no file."""


class InstallManifest(BaseModel):
    """Every file and folder that installing has changed. Its fields are a stored format."""

    files: dict[Path, Record] = {}
    folders: set[Path] = set()
    """The folders that dejavu created."""

    @classmethod
    def load(cls, folder: Path) -> "InstallManifest":
        """Without a manifest, uninstalling still takes out every entry; only empty containers are a guess."""
        try:
            return cls.model_validate_json((folder / "ledger.json").read_bytes())
        except (FileNotFoundError, NotADirectoryError, ValidationError):
            return cls()

    def save(self, folder: Path) -> None:
        write_atomically(folder / "ledger.json", self.model_dump_json().encode(), private=True)

    def wrote(self, path: Path, data: bytes) -> bool:
        """Whether these bytes are what dejavu left in the file."""
        return path in self.files and self.files[path].written == fingerprint(data)

    def before(self, path: Path) -> bytes | None:
        text = self.files[path].before if path in self.files else None
        return None if text is None else text.encode()


def fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
