"""Reading a host's settings."""

import tomllib
from pathlib import Path
from typing import Any

from dejavu.core._errors import DejavuError
from dejavu.core._jsonc import Document, Keys, dig

MAX_BYTES = 1024 * 1024


def read_file(path: Path) -> bytes | None:
    """The file's bytes, or None if there is no such file."""
    try:
        if path.stat().st_size > MAX_BYTES:
            raise DejavuError(f"{path} is over 1 MiB, which is too large for a settings file. It was left alone.")
        return path.read_bytes()
    except FileNotFoundError:
        return None


def read_setting(path: Path, keys: Keys) -> Any:
    try:
        data = read_file(path) or b""
        value = tomllib.loads(data.decode("utf-8-sig")) if path.suffix == ".toml" else Document(path, data).value
    except (DejavuError, OSError, ValueError):
        return None
    return dig(value, keys)
