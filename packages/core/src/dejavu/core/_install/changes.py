"""Changing other programs' files: backed up, atomic, through links, and never over someone's fresh edit."""

import contextlib
import difflib
import os
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from filelock import FileLock, Timeout

from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._install.ledger import Ledger, Record, fingerprint
from dejavu.core._install.settings import read_file
from dejavu.core._paths import Paths

KEPT_BACKUPS = 50


@dataclass(frozen=True, slots=True)
class Change:
    """None stands for no file. `before` is what uninstalling should leave, if `new` is still there then."""

    path: Path
    old: bytes | None
    new: bytes | None
    before: bytes | None = None

    def diff(self) -> list[str]:
        old, new = ((data or b"").decode("utf-8-sig", "replace").splitlines() for data in (self.old, self.new))
        return list(difflib.unified_diff(old, new, lineterm="", n=2))[2:]


def records_folder() -> Path:
    return Paths.locate().state / "install"


def is_writable(path: Path) -> bool:
    """The mode counts too: a rename, or root, could replace a file that its owner has marked read-only."""
    real = path.resolve()
    places = [next(folder for folder in real.parents if folder.exists()), *([real] if real.exists() else [])]
    return all(os.access(place, os.W_OK) and place.stat().st_mode & 0o222 for place in places)


def apply(changes: Sequence[Change]) -> list[Path]:
    """Make the changes, and return the backups that were taken."""
    if not changes:
        return []
    folder = records_folder()
    # Settings can hold API keys.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=10):
            ledger = Ledger.load(folder)
            backups = [
                _back_up(folder / "backups", change.path, change.old)
                for change in changes
                if change.old and not ledger.wrote(change.path, change.old)
            ]
            for change in changes:
                _apply_one(change, ledger)
                ledger.save(folder)
            return backups
    except Timeout:
        raise DejavuError("Another dejavu installer is running. Try again when it has finished.") from None


def _apply_one(change: Change, ledger: Ledger) -> None:
    def is_untouched() -> bool:
        return read_file(change.path) == change.old

    if change.new is None:
        if done := is_untouched():
            change.path.unlink()
            ledger.files.pop(change.path, None)
            _remove_our_folders(change.path, ledger)
    else:
        ledger.folders += [folder for folder in change.path.parents if not folder.exists()]
        if done := write_atomically(change.path.resolve(), change.new, only_if=is_untouched):
            before = None if change.before is None else change.before.decode()
            ledger.files[change.path] = Record(written=fingerprint(change.new), before=before)
            if change.new == change.before:
                del ledger.files[change.path]
    if not done:
        raise DejavuError(f"{change.path} changed while dejavu was editing it, and was left alone. Try again.")


def _remove_our_folders(path: Path, ledger: Ledger) -> None:
    for folder in path.parents:
        if folder in ledger.folders:
            with contextlib.suppress(OSError):
                folder.rmdir()
                ledger.folders = [other for other in ledger.folders if other != folder]


def _back_up(folder: Path, path: Path, data: bytes) -> Path:
    backup = folder / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-{path.parent.name.lstrip('.')}-{path.name}"
    write_atomically(backup, data)
    for stale in sorted(folder.iterdir())[:-KEPT_BACKUPS]:
        stale.unlink()
    return backup
