"""Moves a whole store that an earlier release wrote into the sandbox."""

import contextlib
import json
import sqlite3
import sys
import time
from pathlib import Path

from dejavu.core._model.gates import fingerprint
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
        places[f"@FILE:{name}@"] = fingerprint(str(root / name / ".dejavu/gates.json"))

    def read(name):
        text = (fixture / name).read_text("utf-8")
        for placeholder, value in places.items():
            text = text.replace(placeholder, value)
        return text

    for name, content in json.loads(read("files.json")).items():
        put(root / name, content)
    with contextlib.closing(sqlite3.connect(world.paths.database)) as database, database:
        database.executescript(read("state.sql"))
        _stamp_files(database)
    world.project = root / "shop"
    return read


def _stamp_files(database):
    """So that no file seems to have changed since that release last read it."""
    for table, column in ("scopes", "file"), ("rule_files", "path"), ("gate_files", "path"):
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone():
            for (name,) in database.execute(f"SELECT {column} FROM {table} WHERE stamp = '@STAMP@'").fetchall():
                file = Path(name.decode())
                files = (file, file.with_name(".gitignore")) if table == "gate_files" else (file,)
                stamp = " ".join(map(stamp_of, files))
                database.execute(f"UPDATE {table} SET stamp = ? WHERE {column} = ?", (stamp, name))


def open_old_store(world, name, monkeypatch):
    """The fixture of that name, moved into the sandbox, at the moment when it was written."""
    world.expected = json.loads(unpack(world, Path(__file__).with_name(name))("expected.json"))
    world.now = world.expected["now"]
    monkeypatch.setattr(time, "time", lambda: world.now)
    return world


def rows(world, query):
    with contextlib.closing(sqlite3.connect(world.paths.database)) as database:
        return database.execute(query).fetchall()


def leaves(value, path=()):
    """Each plain value of a JSON document, with the way to it."""
    if isinstance(value, dict):
        return {leaf for name, inner in value.items() for leaf in leaves(inner, (*path, name))}
    if isinstance(value, list):
        return {leaf for index, inner in enumerate(value) for leaf in leaves(inner, (*path, index))}
    return {(path, value)}
