"""The service behind `autofix`, `pause` and `resume`."""

import codecs
import os
import time
from dataclasses import dataclass
from pathlib import Path

import tomlkit

from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._paths import Paths
from dejavu.core._settings import pause as pause_file
from dejavu.core._settings.config_file import read_config, setting_name, toml_text
from dejavu.core._settings.loading import configured_settings, refused_permissions
from dejavu.core._settings.pause import UNTIL_RESUMED
from dejavu.core._store import EventLog

__all__ = ["UNTIL_RESUMED", "Autofix", "autofix_state", "pause", "paused_until", "resume", "set_autofix"]


@dataclass(frozen=True, slots=True)
class Autofix:
    """Whether autofix is on in the current folder."""

    on: bool
    overruled: str | None
    """Why that is not what the person chose in `config.toml`, if it is not."""


def autofix_state() -> Autofix:
    paths = Paths.locate()
    settings = configured_settings(paths, os.environ)
    if cause := refused_permissions(settings, paths, os.environ).get("autofix"):
        return Autofix(False, f"{cause}, and a repository cannot turn autofix on")
    if settings.autofix != configured_settings(paths, {}).autofix:
        return Autofix(settings.autofix, "DEJAVU_AUTOFIX is set, and the environment wins")
    return Autofix(settings.autofix, None)


def set_autofix(on: bool) -> Path:
    """Write the setting into `config.toml`, keeping the rest as it is. Returns that file."""
    paths = Paths.locate()
    file = paths.settings
    old = read_config(file)
    # A file with a mistake in it is reported, and left alone.
    configured_settings(paths, {})
    text = toml_text(old)
    document = tomlkit.parse(text.replace("\r\n", "\n"))
    for key in [key for key in document if setting_name(key) == "autofix"] or ["autofix"]:
        document[key] = on
    newline = "\r\n" if "\r\n" in text else "\n"
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    new = mark + tomlkit.dumps(document).replace("\n", newline).encode()
    if new != old and not write_atomically(file.resolve(), new, only_if=lambda: read_config(file) == old):
        raise DejavuError(f"{file} changed while dejavu was editing it, and was left alone. Try again.")
    return file


def paused_until() -> float | None:
    """When the pause ends, or None if there is no pause."""
    return pause_file.paused_until(Paths.locate())


def pause(end: float) -> None:
    paths = Paths.locate()
    pause_file.start_pause(paths, end)
    EventLog(paths).append("paused", time.time())


def resume() -> bool:
    """End the pause. Returns whether there was one."""
    paths = Paths.locate()
    was_paused = pause_file.paused_until(paths) is not None
    pause_file.end_pause(paths)
    if was_paused:
        EventLog(paths).append("resumed", time.time())
    return was_paused
