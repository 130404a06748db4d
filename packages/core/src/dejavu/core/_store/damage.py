"""Damaged data is set aside with its bytes, never overwritten."""

from datetime import UTC, datetime
from pathlib import Path

from dejavu.core._errors import DejavuError


class DamagedError(DejavuError):
    """A file is not what its format says. One that is only unreadable for now, or newer, is a plain DejavuError."""


def aside_path(path: Path) -> Path:
    return path.with_name(f"{path.name}.corrupt-{datetime.now(UTC):%Y%m%dT%H%M%S%fZ}")


def set_aside_files(path: Path) -> list[Path]:
    return sorted(path.parent.glob(f"{path.name}.corrupt-*"))
