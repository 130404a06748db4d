"""Opening the SQLite file: its connection and its damage."""

import contextlib
import sqlite3
import time
from pathlib import Path

from dejavu.core._files import make_private
from dejavu.core._sqlite import require_sqlite, sqlite_uri
from dejavu.core._store import upgrade_copy
from dejavu.core._store.damage import aside_path
from dejavu.core._store.schema import format_of

LOCK_SECONDS = 3


def connect(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    check_header(path)
    connection = _connect(str(path))
    # Before anything is written. SQLite gives the files beside it the same mode.
    make_private(path)
    try:
        format_of(connection, path)
        _use_write_ahead_log(connection)
        # With a write-ahead log, NORMAL cannot corrupt the file, and a commit does not wait for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")
        connection.execute("PRAGMA journal_size_limit = 4194304")
    except BaseException:
        connection.close()
        raise
    return connection


def connect_in_memory(copy_of: Path | None = None) -> sqlite3.Connection:
    connection = _connect(":memory:")
    if copy_of and copy_of.is_file():
        check_header(copy_of)
        # Merely reading a database in WAL mode creates files beside it, unless it is declared immutable.
        access = "mode=ro" if _beside(copy_of, "-wal").exists() else "immutable=1"
        with contextlib.closing(_connect(sqlite_uri(copy_of, access), uri=True)) as source:
            format_of(source, copy_of)
            source.backup(connection)
    return connection


def check_header(path: Path) -> None:
    """Raise if the file was overwritten, which its write-ahead log would hide and then write over.

    SQLite does the reading, because closing a descriptor of our own would drop this process's locks on the file.
    """
    if path.is_file():
        with contextlib.closing(_connect(sqlite_uri(path, "immutable=1"), uri=True)) as probe:
            try:
                probe.execute("PRAGMA user_version")
            except sqlite3.DatabaseError as error:
                # Anything else may be another process halfway through a checkpoint.
                if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                    raise


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT) or str(error).startswith("no such table")


def is_busy(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def set_aside(path: Path, inode: int | None) -> Path | None:
    """Move the database away, unless another process has done so already and started a new one."""
    from filelock import FileLock  # Slow to import, and needed only here.

    with FileLock(_beside(path, ".lock"), timeout=LOCK_SECONDS):
        if not path.exists() or path.stat().st_ino != inode:
            return None
        target = aside_path(path)
        _beside(path, "-shm").unlink(missing_ok=True)
        with contextlib.suppress(FileNotFoundError):
            _beside(path, "-wal").rename(_beside(target, "-wal"))
        path.rename(target)
        upgrade_copy.put_back(path)
        return target


def _connect(name: str, *, uri: bool = False) -> sqlite3.Connection:
    require_sqlite()
    return sqlite3.connect(name, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=uri)


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    # SQLite does not wait for the lock that this change needs, and parallel hooks all meet a new file at once.
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if not is_busy(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
        else:
            return


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)
