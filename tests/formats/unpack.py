"""Moves a whole store that an earlier release wrote into the sandbox."""

import contextlib
import json
import sqlite3
import sys
from pathlib import Path

from dejavu.core._project.workspace import Disk
from dejavu.core._store.gate_file import stamp_of
from tests.wired import put

PROJECTS = ("shop", "blog", "team", "plain")


def unpack(world, fixture):
    """Returns a function that reads one of the fixture's files, with the sandbox's paths filled in."""
    root = world.sandbox.root.resolve()
    places = {"@ROOT@": str(root), "@PREFIX@": sys.prefix}
    for name in PROJECTS:
        (root / name).mkdir()
        if name != "plain":
            world.sandbox.repository(name)
        places[f"@ID:{name}@"] = Disk(None).locate(str(root / name)).project.id

    def read(name):
        text = (fixture / name).read_text("utf-8")
        for placeholder, value in places.items():
            text = text.replace(placeholder, value)
        return text

    for name, content in json.loads(read("files.json")).items():
        put(root / name, content)
    with contextlib.closing(sqlite3.connect(world.paths.database)) as database, database:
        database.executescript(read("state.sql"))
        for (file,) in database.execute("SELECT file FROM scopes WHERE stamp = '@STAMP@'").fetchall():
            database.execute("UPDATE scopes SET stamp = ? WHERE file = ?", (stamp_of(Path(file.decode())), file))
    world.project = root / "shop"
    return read
