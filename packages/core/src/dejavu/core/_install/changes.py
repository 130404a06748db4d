"""Changing other programs' files: backed up, atomic, through links, and never over someone's fresh edit."""

import contextlib
import difflib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from dejavu.core._config_files import read_file
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._install.manifest import InstallManifest, Record, fingerprint
from dejavu.core._paths import Paths

KEPT_BACKUPS = 50


@dataclass(frozen=True, slots=True)
class Change:
    """The change of one file from `old` to `new`, where None stands for no file.

    `before` is what uninstalling should leave, if `new` is still there then.
    """

    path: Path
    old: bytes | None
    new: bytes | None
    before: bytes | None = None

    def is_current(self) -> bool:
        return read_file(self.path) == self.old

    def diff(self) -> list[str]:
        old, new = ((data or b"").decode("utf-8-sig", "replace").splitlines() for data in (self.old, self.new))
        return list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]


def records_folder() -> Path:
    """Where the manifest and the backups are."""
    return Paths.locate().state / "install"


def is_writable(path: Path) -> bool:
    """Whether the file may be replaced.

    The mode counts too: a rename, or root, could replace a file that its owner has marked read-only.
    """
    real = path.resolve()
    places = [next(folder for folder in real.parents if folder.exists())]
    if real.exists():
        places.append(real)
    return all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)


def apply(changes: Sequence[Change]) -> list[Path]:
    """Make the changes, and return the backups that were taken."""
    if not changes:
        return []
    with _open_manifest() as manifest:
        backups = [
            _back_up(change.path, change.old)
            for change in changes
            if change.old and not manifest.wrote(change.path, change.old)
        ]
        for change in changes:
            if not _make(change, manifest):
                raise DejavuError(f"{change.path} changed while dejavu was editing it, and was left alone. Try again.")
    return backups


def forget(path: Path) -> None:
    """Record that dejavu is no longer meant to be in this file."""
    if path in InstallManifest.load(records_folder()).files:
        with _open_manifest() as manifest:
            manifest.files.pop(path, None)


@contextlib.contextmanager
def _open_manifest() -> Iterator[InstallManifest]:
    folder = records_folder()
    # Settings can hold API keys.
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    # An earlier release left its backups readable by all.
    for backup in folder.glob("backups/*"):
        backup.chmod(0o600)
    try:
        with FileLock(folder / "lock", timeout=10):
            manifest = InstallManifest.load(folder)
            try:
                yield manifest
            finally:
                manifest.save(folder)
    except Timeout:
        raise DejavuError("Another dejavu installer is running. Try again when it has finished.") from None


def _make(change: Change, manifest: InstallManifest) -> bool:
    """Returns False, and does nothing, if the file is no longer as it was read."""
    if change.new is None:
        return _delete(change, manifest)
    return _write(change, change.new, manifest)


def _write(change: Change, data: bytes, manifest: InstallManifest) -> bool:
    manifest.folders |= {folder for folder in change.path.parents if not folder.exists()}
    if not write_atomically(change.path.resolve(), data, only_if=change.is_current):
        return False
    before = None if change.before is None else change.before.decode()
    manifest.files[change.path] = Record(written=fingerprint(data), before=before)
    return True


def _delete(change: Change, manifest: InstallManifest) -> bool:
    if not change.is_current():
        return False
    change.path.unlink()
    manifest.files.pop(change.path, None)
    for folder in change.path.parents:
        if folder in manifest.folders:
            with contextlib.suppress(OSError):
                folder.rmdir()
                manifest.folders.remove(folder)
    return True


def _back_up(path: Path, data: bytes) -> Path:
    folder = records_folder() / "backups"
    host_folder = path.parent.name.lstrip(".")
    backup = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{host_folder}-{path.name}"
    write_atomically(backup, data, private=True)
    for stale in sorted(folder.iterdir())[:-KEPT_BACKUPS]:
        stale.unlink()
    return backup
