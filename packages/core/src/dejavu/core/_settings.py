"""Thresholds and switches, from the user's config file and the environment. A repository has no say in them."""

import tomllib
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, PositiveFloat, PositiveInt, ValidationError

from dejavu.core._errors import DejavuError
from dejavu.core._paths import Paths

_PREFIX = "DEJAVU_"


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    mode: Literal["enforce", "notes", "observe", "off"] = "enforce"
    autofix: bool = False
    guards: bool = True
    debug: bool = False
    resident: bool = True
    idle_seconds: PositiveFloat = 600
    promote_count: PositiveInt = 3
    promote_count_probe: PositiveInt = 5
    promote_sessions: PositiveInt = 2
    heal_successes: PositiveInt = 3
    taught_reminders: PositiveInt = 5
    demote_recurrences: PositiveInt = 3
    demote_overrides: PositiveInt = 3
    ttl_days: PositiveInt = 60
    noise_ttl_days: PositiveInt = 7

    @property
    def speaks(self) -> bool:
        return self.mode in ("enforce", "notes")


_VARIABLES = {_PREFIX + name.upper(): name for name in Settings.model_fields}


def load_settings(paths: Paths, env: Mapping[str, str]) -> Settings:
    """The environment wins over the file, and an empty variable counts as unset."""
    try:
        content = paths.settings.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        content = b""
    overrides = tuple((name, env[variable]) for variable, name in _VARIABLES.items() if env.get(variable))
    return _combine(paths.settings, content, overrides)


@lru_cache(maxsize=8)
def _combine(path: Path, content: bytes, overrides: tuple[tuple[str, str], ...]) -> Settings:
    try:
        text = content.decode("utf-8-sig")
        written = tomllib.loads(text)
    except ValueError as error:
        raise DejavuError(f"{path}: {error}. It must be TOML, saved as UTF-8.") from None
    spellings = {key.upper().removeprefix(_PREFIX).lower(): key for key in written}
    try:
        return Settings.model_validate({name: written[key] for name, key in spellings.items()} | dict(overrides))
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        if name in dict(overrides):
            raise DejavuError(f"{_PREFIX}{name.upper()}: {problem['msg']}.") from None
        unknown = f"No such setting. There are: {', '.join(Settings.model_fields)}"
        reason = problem["msg"] if name in Settings.model_fields else unknown
        raise DejavuError(f"{path}:{_line_of(spellings[name], text)}: {spellings[name]}: {reason}.") from None


def _line_of(key: str, text: str) -> int:
    lines = enumerate(text.splitlines(), 1)
    return next((number for number, line in lines if line.partition("=")[0].strip(" \t\"'[]") == key), 1)
