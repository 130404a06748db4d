"""Combines the config file, the environment and a pause into the settings in force."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import get_args

from msgspec.structs import replace

from dejavu.core._errors import DejavuError
from dejavu.core._paths import Paths
from dejavu.core._settings.config_file import PREFIX, intact_entries, parse_config, read_config
from dejavu.core._settings.model import PERMISSIONS, Mode, Settings
from dejavu.core._settings.pause import paused_until
from dejavu.core._settings.project_env import project_variables
from dejavu.core._validation import InvalidError, validate

_NAMES = Settings.__struct_fields__
_VARIABLES = {PREFIX + name.upper(): name for name in _NAMES}
_SWITCH_WORDS = dict.fromkeys(("on", "yes", "y", "t"), True) | dict.fromkeys(("off", "no", "n", "f"), False)
_MOVE_THE_CONFIG = ("DEJAVU_HOME", "XDG_CONFIG_HOME", "HOME", "USERPROFILE", "LOCALAPPDATA")


def load_settings(paths: Paths, env: Mapping[str, str]) -> Settings:
    """The settings in force now, in the current folder. A pause makes the mode `observe`."""
    return _in_force(configured_settings(paths, env), paths, env)


def usable_settings(paths: Paths, env: Mapping[str, str]) -> tuple[Settings, DejavuError | None]:
    """As `load_settings`, but a mistake is returned, with the settings that are written correctly.

    Autofix is then off, since the mistake may be in a setting that was meant to hold it back.
    """
    try:
        return load_settings(paths, env), None
    except (DejavuError, OSError) as mistake:
        return _in_force(_intact_settings(paths, env), paths, env), DejavuError(str(mistake))


def configured_settings(paths: Paths, env: Mapping[str, str]) -> Settings:
    """The settings as written. The environment wins, and an empty variable counts as unset."""
    return _combine(paths.settings, read_config(paths.settings), _overrides(env))


def refused_permissions(settings: Settings, paths: Paths, env: Mapping[str, str]) -> dict[str, str]:
    """The permissions that are on, but perhaps by the project's doing, each with the reason."""
    granted = [name for name in PERMISSIONS if getattr(settings, name)]
    if not granted:
        return {}
    variables = {name: PREFIX + name.upper() for name in granted}
    set_by_project = project_variables(env, [*_MOVE_THE_CONFIG, *variables.values()])
    if not set_by_project:
        return {}
    config_mover = next((each for each in _MOVE_THE_CONFIG if each in set_by_project), None)
    in_file = _intact_values(paths, {})
    refused = {}
    for name, variable in variables.items():
        # It stays on if the person's own environment or own config file turns it on.
        if env.get(variable, "").strip() and variable not in set_by_project:
            continue
        suspect = config_mover if in_file.get(name) else variable
        if suspect:
            refused[name] = f"{set_by_project[suspect]} sets {suspect}"
    return refused


def _in_force(settings: Settings, paths: Paths, env: Mapping[str, str]) -> Settings:
    changes: dict[str, object] = dict.fromkeys(refused_permissions(settings, paths, env), False)
    if settings.speaks and paused_until(paths):
        changes["mode"] = "observe"
    return replace(settings, **changes) if changes else settings


def _overrides(env: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    values = {name: env.get(variable, "").strip() for variable, name in _VARIABLES.items()}
    return tuple((name, value) for name, value in values.items() if value)


def _intact_settings(paths: Paths, env: Mapping[str, str]) -> Settings:
    return validate(_intact_values(paths, env) | {"autofix": False}, Settings)


def _intact_values(paths: Paths, env: Mapping[str, str]) -> dict[str, object]:
    """A wrong variable takes a permission back, and otherwise leaves the file's value in force."""
    values: dict[str, object] = {}
    for name, value in (*intact_entries(paths.settings).items(), *_overrides(env)):
        try:
            if name in _NAMES:
                values[name] = getattr(validate({name: _plain(name, value)}, Settings, strict=False), name)
        except InvalidError:
            if name in PERMISSIONS:
                values[name] = False
    return values


@lru_cache(maxsize=8)
def _combine(path: Path, content: bytes, overrides: tuple[tuple[str, str], ...]) -> Settings:
    written = parse_config(path, content)
    values = {name: entry.value for name, entry in written.items()} | dict(overrides)
    if name := next((name for name in values if name not in _NAMES), None):
        reason = f"No such setting. There are: {', '.join(_NAMES)}"
    else:
        try:
            return validate({name: _plain(name, value) for name, value in values.items()}, Settings, strict=False)
        except InvalidError as error:
            name = str(error.location[0])
            reason = f"It must be one of {', '.join(map(repr, get_args(Mode)))}" if name == "mode" else error.reason
    if name in dict(overrides):
        raise DejavuError(f"{PREFIX}{name.upper()}: {reason}.")
    raise DejavuError(f"{path}:{written[name].line}: {written[name].key}: {reason}.")


def _plain(name: str, value: object) -> object:
    """The value in lower case and, for a switch, in whichever words people say it."""
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return _SWITCH_WORDS.get(word, word) if Settings.__annotations__[name] is bool else word
