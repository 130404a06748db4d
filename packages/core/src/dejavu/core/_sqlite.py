"""What dejavu needs of the SQLite library, and how it names a file to it."""

import sqlite3
import sys
from pathlib import PurePath

from dejavu.core._errors import DejavuError

OLDEST_SQLITE = (3, 34)
"""The version in RHEL 9 and Debian 11. `nox -s oldest` runs the tests on it."""


def require_sqlite() -> None:
    """Raise unless the SQLite that this Python has loaded is new enough."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise DejavuError(
            f"dejavu needs SQLite {oldest} or newer, and {sys.executable} has {sqlite3.sqlite_version}."
            " Install dejavu with a Python that brings its own, such as one from uv or conda-forge."
        )


def sqlite_uri(path: PurePath, options: str) -> str:
    """The URI of the database at an absolute path, with a query such as `mode=ro`."""
    location = path.as_uri().removeprefix("file:")
    # SQLite refuses a server's name as the authority, so all of \\server\share goes in the path.
    if not location.startswith("///"):
        location = "//" + location
    return f"file:{location}?{options}"
