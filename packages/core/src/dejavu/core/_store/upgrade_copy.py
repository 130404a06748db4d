"""The copy of the database that is kept while it is upgraded.

It may hold what the upgrade cleans out, so only its owner can read it, and it goes as soon as it is not needed.
"""

import contextlib
import os
import sqlite3
from pathlib import Path

from dejavu.core._store.damage import DamagedError


def copy_of(database: Path) -> Path:
    return database.with_name(f"{database.name}.before-upgrade")


def make(database: Path) -> None:
    """The caller holds the write lock, so nothing can change the database or make another copy meanwhile."""
    partial = database.with_name(f"{database.name}.copying")
    try:
        partial.unlink(missing_ok=True)
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as stream:
            # A connection of its own, since one in a transaction cannot copy. VACUUM leaves out what was deleted.
            with contextlib.closing(sqlite3.connect(database)) as source:
                source.execute("PRAGMA temp_store = MEMORY")
                source.execute("VACUUM INTO CAST(? AS TEXT)", (os.fsencode(partial),))
            os.fsync(stream.fileno())
        partial.replace(copy_of(database))
    finally:
        partial.unlink(missing_ok=True)


def delete_once_checked(connection: sqlite3.Connection, database: Path) -> None:
    (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedError(verdict)
    copy_of(database).unlink(missing_ok=True)


def put_back(database: Path) -> None:
    """In place of a database that was set aside. The upgrade then starts over."""
    with contextlib.suppress(FileNotFoundError):
        copy_of(database).replace(database)
