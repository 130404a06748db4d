"""Thresholds and switches, from the user's `config.toml`, the environment and `dejavu pause`."""

from dejavu.core._settings.loading import load_settings, usable_settings
from dejavu.core._settings.model import Settings

__all__ = ["Settings", "load_settings", "usable_settings"]
