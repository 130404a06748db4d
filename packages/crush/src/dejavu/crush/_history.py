"""Crush's history: one database for each project, and a list of them."""

import json
import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from dejavu.core.hosts import After, Skipped, Transcript, home_folder, open_read_only
from dejavu.crush._database import calls_in, rows_after


def history(env: Mapping[str, str]) -> list[Transcript]:
    projects = {database: project for project, database in listed_databases(env).items() if os.path.isfile(database)}
    return [Transcript(database, partial(_read, project)) for database, project in projects.items()]


def listed_databases(env: Mapping[str, str]) -> dict[str, Path]:
    """The database of each project that Crush has been run in."""
    try:
        listing = json.loads((_data_folder(env) / "projects.json").read_bytes())
        projects = listing["projects"] if isinstance(listing, dict) else listing
        return {entry["path"]: Path(entry["path"], entry["data_dir"], "crush.db") for entry in projects}
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _data_folder(env: Mapping[str, str]) -> Path:
    data = env.get("XDG_DATA_HOME") or env.get("LOCALAPPDATA") or home_folder(env) / ".local" / "share"
    return Path(env.get("CRUSH_GLOBAL_DATA") or Path(data, "crush"))


def _read(project: str, path: Path) -> Iterator[After | Skipped]:
    with open_read_only(path) as database:
        for row in rows_after(database, 0):
            yield from calls_in(database, row, project)
