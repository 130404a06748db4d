"""One user's store: the database, the gate files and the log, changed together in transactions."""

import contextlib
import sqlite3
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from dejavu.core._errors import BusyError, DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._paths import Paths
from dejavu.core._project.scopes import Scope
from dejavu.core._store import database, schema, upgrade_copy
from dejavu.core._store.damage import DamagedError, aside_path
from dejavu.core._store.effects import Effects
from dejavu.core._store.event_log import EventLog, Field, log_line
from dejavu.core._store.gates import Gates
from dejavu.core._store.listings import Listings
from dejavu.core._store.notebook import StoredNotebook
from dejavu.core._store.notes import StoredNotes
from dejavu.core._store.recipes import StoredRecipes
from dejavu.core._store.repositories import Repositories
from dejavu.core._store.reviews import Reviews
from dejavu.core._store.rules import StoredRules
from dejavu.core._store.scopes import GLOBAL, Scopes
from dejavu.core._store.sessions import Sessions
from dejavu.core._store.shared_files import SharedFiles
from dejavu.core._store.trusted_content import TrustedContent
from dejavu.core._store.worked_commands import WorkedCommands

_COMPACTION_OWED = "compaction owed"
_OWED_SECONDS = 10 * 365 * 86_400


class Store:
    """Its tables are for use inside `transaction()`, by one thread at a time."""

    effects: Effects
    gates: Gates
    listings: Listings
    notes: StoredNotes
    recipes: StoredRecipes
    repositories: Repositories
    reviews: Reviews
    rules: StoredRules
    scopes: Scopes
    sessions: Sessions
    shared_files: SharedFiles
    trusted_content: TrustedContent
    worked_commands: WorkedCommands

    def __init__(self, paths: Paths | None, *, on_disk: bool, repairs: bool, copy_of: Path | None = None) -> None:
        self.paths = paths
        self.repairs = repairs
        self.global_scope = Scope(GLOBAL, "", paths.global_gates if paths else None)
        self.damaged_records: list[str] = []
        self.until_commit: dict[object, Any] = {}
        """What callers remember for the length of one transaction."""
        self.is_retrying = False
        """Set when a process died doing this same work, perhaps between writing its log lines and committing."""
        self._disk = paths if on_disk else None
        self._copy_of = copy_of
        self._connection: sqlite3.Connection | None = None
        self._file_stamp: tuple[int, int] | None = None
        self._log_lines: list[bytes] = []
        self._compacts_after_commit = False
        self._has_upgrade_copy = False

    @classmethod
    def open(cls, paths: Paths, *, repairs: bool = True) -> "Store":
        """Without `repairs`, a damaged file is reported and stays where it is."""
        return cls(paths, on_disk=True, repairs=repairs)

    @classmethod
    def snapshot(cls, paths: Paths) -> "Store":
        """A private copy. Whatever is done to it, nothing is written."""
        return cls(paths, on_disk=False, repairs=False, copy_of=paths.database)

    @classmethod
    def empty(cls, paths: Paths) -> "Store":
        """As `snapshot`, but it reads only the user's other files, and not the database."""
        return cls(paths, on_disk=False, repairs=False)

    @classmethod
    def in_memory(cls) -> "Store":
        return cls(None, on_disk=False, repairs=False)

    @property
    def on_disk(self) -> bool:
        return self._disk is not None

    def transaction(self) -> contextlib.AbstractContextManager[sqlite3.Connection]:
        """Hold the store's one write lock. An inner transaction is part of the outer one."""
        if self._connection and self._connection.in_transaction:
            return contextlib.nullcontext(self._connection)
        return self._outer_transaction()

    def take_upgrade(self) -> int | None:
        """Once, when the store's contents are still as an earlier release left them: that release's format."""
        with self.transaction() as connection:
            return schema.take_upgrade(connection)

    def notebook(self, clock: Callable[[], float]) -> StoredNotebook:
        return StoredNotebook(self.transaction, clock)

    def log(self, event: str, now: float, **fields: Field) -> None:
        """Log an event if the transaction is committed."""
        if self._disk:
            self._log_lines.append(log_line(event, now, **fields))

    def set_aside(self, path: Path, reason: str, content: bytes | None = None) -> Path:
        """Move a damaged file away or, given `content`, keep that beside it."""
        target = aside_path(path)
        if self._disk:
            if content is None:
                path.rename(target)
            else:
                write_atomically(target, content, private=True)
            EventLog(self._disk).append("quarantined", time.time(), file=str(target), reason=reason)
        return target

    def set_database_aside(self, reason: str) -> None:
        if not self._disk:
            return
        path = self._disk.database
        stamp = self._file_stamp or _stamp(path)
        # Moved before it is closed, since closing would write into it. Windows moves no open file.
        if sys.platform == "win32":
            self.close()
        target = database.set_aside(path, stamp[0] if stamp else None)
        self.close()
        if target:
            EventLog(self._disk).append("quarantined", time.time(), file=str(target), reason=reason)

    def compact(self) -> None:
        """Leave nothing of what was deleted or replaced in the files."""
        try:
            self._connect().executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
        except sqlite3.Error as error:
            raise self._explain(error) from error

    def owe_compaction(self) -> None:
        """Compact once this transaction is committed. If that fails, `resume_compaction` tries again."""
        self.notebook(time.time).mark(_COMPACTION_OWED, _OWED_SECONDS)
        self._compacts_after_commit = self.on_disk

    def resume_compaction(self) -> None:
        if self.notebook(time.time).has(_COMPACTION_OWED):
            self._compacts_after_commit = self.on_disk

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextlib.contextmanager
    def _outer_transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._locked(self._connect()) as connection:
                yield connection
            if self._has_upgrade_copy:
                self._check_upgrade(connection)
            if self.listings.stale:
                self._publish(connection)
            if self._compacts_after_commit:
                self._pay_compaction(connection)
        except sqlite3.Error as error:
            raise self._explain(error) from error

    @contextlib.contextmanager
    def _locked(self, connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
        connection.execute("BEGIN IMMEDIATE")
        try:
            self._prepare_tables(connection)
            yield connection
            if self._disk and self._log_lines:
                EventLog(self._disk).write(b"".join(self._log_lines), unless_present=self.is_retrying)
            connection.commit()
        except BaseException:
            connection.rollback()
            raise
        finally:
            self._log_lines.clear()
            self.until_commit.clear()

    def _prepare_tables(self, connection: sqlite3.Connection) -> None:
        found = schema.format_of(connection, self.paths.database if self.paths else None)
        if found == schema.FORMAT:
            return
        if found and self._disk:
            upgrade_copy.make(self._disk.database)
            self._has_upgrade_copy = True
        schema.extend(connection, found)

    def _check_upgrade(self, connection: sqlite3.Connection) -> None:
        if self._disk and not schema.pending_upgrade(connection):
            try:
                upgrade_copy.delete_once_checked(connection, self._disk.database)
            except DamagedError as damage:
                self.set_database_aside(f"it failed the check after its upgrade: {damage}")
                raise
            self._has_upgrade_copy = False

    def _pay_compaction(self, connection: sqlite3.Connection) -> None:
        self._compacts_after_commit = False
        # A full disk, or another process that is reading, costs no verdict.
        with contextlib.suppress(sqlite3.OperationalError):
            connection.execute("VACUUM")
            is_blocked, _, _ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            if not is_blocked:
                self.notebook(time.time).drop(_COMPACTION_OWED)

    def _publish(self, connection: sqlite3.Connection) -> None:
        # A transaction of its own: a file that got ahead of the database would later pass for a person's edit.
        stale, self.listings.stale = self.listings.stale, set()
        if not self._disk:
            return
        with self._locked(connection):
            for scope in filter(None, map(self.scopes.get, stale)):
                try:
                    if self.listings.is_private(scope):
                        self.listings.publish(scope, self.gates.listed(scope.id))
                except (OSError, DejavuError) as error:
                    # The gates work from the database meanwhile, and a later session tries again.
                    self.log("degraded", time.time(), reason=f"cannot write {scope.file}: {error}")

    def _connect(self) -> sqlite3.Connection:
        if self._disk and self._connection:
            self._check_file(self._disk.database)
        if self._connection is None:
            if self._disk:
                self._file_stamp = _stamp(self._disk.database)
                self._connection = database.connect(self._disk.database)
                self._file_stamp = _stamp(self._disk.database)
                # A process that was killed may have left one.
                self._has_upgrade_copy = upgrade_copy.copy_of(self._disk.database).exists()
            else:
                self._connection = database.connect_in_memory(self._copy_of)
            self.effects = Effects(self._connection)
            self.gates = Gates(self._connection, self._set_record_aside)
            self.listings = Listings(self._connection)
            self.notes = StoredNotes(self._connection, self._set_record_aside)
            self.recipes = StoredRecipes(self._connection, self._set_record_aside)
            self.repositories = Repositories(self._connection)
            self.reviews = Reviews(self._connection)
            self.rules = StoredRules(self._connection)
            self.scopes = Scopes(self._connection)
            self.sessions = Sessions(self._connection)
            self.shared_files = SharedFiles(self._connection)
            self.trusted_content = TrustedContent(self._connection, self.paths, on_disk=self.on_disk)
            self.worked_commands = WorkedCommands(self._connection)
        return self._connection

    def _check_file(self, path: Path) -> None:
        """A connection that lives long must notice when its file is removed, replaced or overwritten."""
        before, self._file_stamp = self._file_stamp, _stamp(path)
        if not before or not self._file_stamp or before[0] != self._file_stamp[0]:
            self.close()
        elif before != self._file_stamp:
            database.check_header(path)

    def _set_record_aside(self, key: str, data: bytes) -> None:
        self.damaged_records.append(key)
        if self.paths:
            self.set_aside(self.paths.database, f"the record of {key} could not be read", data)

    def _explain(self, error: sqlite3.Error) -> DejavuError:
        path = self.paths.database if self.paths else "the store"
        if database.is_busy(error):
            return BusyError(f"{path}: {error}.")
        if not database.is_damage(error):
            return DejavuError(f"{path}: {error}.")
        if self.repairs:
            self.set_database_aside(str(error))
        return DamagedError(f"{path}: {error}.")


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except FileNotFoundError:
        return None
    return found.st_ino, found.st_mtime_ns
