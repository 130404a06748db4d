"""Saves what a release has put on disk as a fixture. `@ROOT@` and its like stand for what depends on the machine."""

import contextlib
import dataclasses
import json
import os
import sqlite3
import sys
import tempfile
import typing
from pathlib import Path
from unittest import mock

from tests.formats.story import User, fingerprint, install_and_learn

PATH_COLUMNS = (
    ("scopes", "root"),
    ("scopes", "file"),
    ("gate_files", "path"),
    ("rule_files", "path"),
    ("rules", "file"),
)


def fields_of(kind, prefix=""):
    for field in dataclasses.fields(kind):
        inner = next(iter(typing.get_args(field.type)), field.type)
        yield prefix + field.name
        if dataclasses.is_dataclass(inner):
            yield from fields_of(inner, f"{prefix}{field.name}.")


def fields_in(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from fields_in(item, prefix)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield prefix + name
            yield from fields_in(inner, f"{prefix}{name}.")


def column(database, query):
    return [value for (value,) in database.execute(query)]


def tables(database):
    return column(database, "SELECT name FROM sqlite_master WHERE type = 'table'")


def unused_fields(database, table, kind):
    return set(fields_of(kind)) - set(fields_in(list(map(json.loads, column(database, f"SELECT data FROM {table}")))))


def unused_values(database, phases, authors):
    """The empty tables, and the phases, authors and stages that nothing has."""
    gates = list(map(json.loads, column(database, "SELECT data FROM gates")))
    return {
        *(table for table in tables(database) if not column(database, f"SELECT 1 FROM {table}")),
        *set(typing.get_args(phases)) - {gate.get("phase", "gathering") for gate in gates},
        *set(authors) - {gate["correction"].get("author", "default") for gate in gates},
        *{"reminded", "retrying", "blocked"} - set(column(database, "SELECT stage FROM chains")),
    }


def dump(database):
    # Paths are stored as bytes, which a dump would spell in hexadecimal.
    paths = [(table, name) for table, name in PATH_COLUMNS if table in tables(database)]
    for table, name in paths:
        database.execute(f"UPDATE {table} SET {name} = CAST({name} AS TEXT)")
    for table in {"scopes", "gate_files", "rule_files"} & set(tables(database)):
        database.execute(f"UPDATE {table} SET stamp = '@STAMP@' WHERE stamp LIKE '%:%'")
    as_bytes = [f"UPDATE {table} SET {name} = CAST({name} AS BLOB);" for table, name in paths]
    (number,) = column(database, "PRAGMA user_version")
    return "\n".join([*database.iterdump(), *as_bytes, f"PRAGMA user_version = {number};"])


def save(folder, user, expected, find_unused):
    database = sqlite3.connect(":memory:")
    with contextlib.closing(sqlite3.connect(user.root / "home/dejavu/state/state.db")) as stored:
        stored.backup(database)
    assert not (unused := find_unused(database)), unused
    files = {
        path.relative_to(user.root).as_posix(): path.read_text("utf-8")
        for path in sorted(user.root.rglob("*"))
        if path.is_file() and ".git" not in path.parts and not path.name.startswith("state.db")
    }
    names = {str(user.root): "@ROOT@", sys.prefix: "@PREFIX@"}
    for root in user.projects:
        names[fingerprint(str(root))] = f"@ID:{root.name}@"
        names[fingerprint(str(root / ".dejavu/gates.json"))] = f"@FILE:{root.name}@"
    documents = {"files.json": files, "expected.json": expected}
    texts = {name: json.dumps(document, indent=1, ensure_ascii=False) for name, document in documents.items()}
    for name, text in (texts | {"state.sql": dump(database)}).items():
        for value, placeholder in names.items():
            text = text.replace(value, placeholder)
        (folder / name).write_text(text + "\n", "utf-8")


def write_fixture(folder, story, reports, find_unused):
    """`reports` are command lines by name. What each prints in each project is kept, to be expected later."""
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary).resolve()
        (home := root / "home").mkdir()
        os.environ.clear()
        os.environ.update(HOME=str(home), DEJAVU_HOME=str(home / "dejavu"), DEJAVU_RESIDENT="0", PATH=str(root))
        with mock.patch.dict(os.environ, PATH=os.defpath):
            user = User(root)
        with mock.patch("time.time", side_effect=lambda: user.now):
            for step in story:
                step(user)
            with mock.patch.dict(os.environ, PATH=os.defpath):
                install_and_learn(user)
            expected = {"now": user.now} | {name: {} for name in reports}
            for project in user.projects:
                user.cwd = project
                for name, line in reports.items():
                    expected[name][user.cwd.name] = json.loads(user.dejavu(*line.split(), "--json"))
        user.engine.close()
        save(folder, user, expected, find_unused)
