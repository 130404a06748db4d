"""What is remembered about each session. Sessions are known by a fingerprint of their id."""

import contextlib
import functools
import sqlite3
from collections import defaultdict
from collections.abc import Callable

import msgspec

from dejavu.core._lifecycle.ageing import Usage
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import ReminderState, fingerprint
from dejavu.core._scrub import scrub
from dejavu.core._secrets import has_values
from dejavu.core._store.cipher import decrypt, encrypt
from dejavu.core._store.encoding import ENCODER
from dejavu.core._store.scopes import GLOBAL

MAX_SESSIONS = 50_000
_CHAIN_DAYS = 7


class RecentFailure(msgspec.Struct, frozen=True):
    """A failure of the last few minutes, waiting for whatever fixes it.

    Its line has to be compared with a later one, value by value. So it is stored encrypted under the session's id.
    """

    source: str
    """The command with its secrets concealed, or a file's path."""
    error: str
    keys: tuple[str, ...]
    identity: str
    """The same for the very same call with the very same error."""
    at: float
    repeats: int = 1
    steps: int = 0
    """Shell calls since."""
    installs: tuple[str, ...] = ()
    """The installs and toolchain set-ups since."""
    edited: bool = False
    is_file: bool = False
    folder: str = ""
    shell: str = ""
    suspects: tuple[int, ...] = ()
    """The steps that a fix may be learned for."""
    mistakes: tuple[str, ...] = ()
    mentions: tuple[str, ...] = ()
    cause: str = ""
    subject: str = ""
    word: str = ""
    in_line: bool = False
    suggested: str = ""
    needs_program: str | None = None
    needs_path: str | None = None
    needs_task: str | None = None
    choices: tuple[str, ...] = ()
    """The lines of its output that say what the tool would have taken."""
    between: tuple[tuple[str, str], ...] = ()
    """The steps since that were no reads or checks, each with its folder. An edit by a file tool has no words."""
    found_faults: bool = False
    ran_tests: bool = False
    is_outside: bool = False
    """Whether the network, a certificate or a login was at fault."""
    is_refusal: bool = False
    demand: tuple[str, ...] = ()
    timeout: float | None = None
    waited: bool = False
    """Whether it ran out of time because it waited or served, and not because it was slow."""

    @property
    def has_values(self) -> bool:
        """Whether it has words that might be a password. Most have none, and need no cipher."""
        return bool(self.choices) or any(
            map(has_values, (self.source, *self.installs, *(step for step, _ in self.between)))
        )


def _decode(data: str) -> tuple[RecentFailure, ...]:
    return msgspec.json.decode(data, type=tuple[RecentFailure, ...])


# A recent failure is stored again after each call that follows it.
_scrub = functools.lru_cache(maxsize=64)(scrub)


@functools.lru_cache(maxsize=64)
def _id_of(caller: str) -> str:
    """For a `Call.caller`. A subagent's starts with its session's."""
    return "".join(map(fingerprint, caller.split("\0", 1)))


class Sessions:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._usage: dict[str, Usage] = {}
        self._usage_day: float | None = None

    def touch(self, session: str, scope: str, now: float, *, live: bool) -> None:
        if now // DAY != self._usage_day:
            self._usage_day = None
        self._db.execute(
            """INSERT INTO sessions VALUES (:id, :scope, :now, :now, :live, :live)
               ON CONFLICT (id, scope) DO UPDATE SET
               first_at = min(first_at, :now), last_at = max(last_at, :now),
               live_from = coalesce(min(live_from, :live), live_from, :live),
               live_to = coalesce(max(live_to, :live), live_to, :live)""",
            {"id": fingerprint(session), "scope": scope, "now": now, "live": now if live else None},
        )

    def live_span(self, session: str) -> tuple[float, float] | None:
        """The times of the first and the last event that a hook reported."""
        query = "SELECT min(live_from), max(live_to) FROM sessions WHERE id = ?"
        first, last = self._db.execute(query, (fingerprint(session),)).fetchone()
        return None if first is None else (first, last)

    def count(self, scope: str | None, start: float, end: float) -> int:
        """Sessions that were under way at some time between the two, in one project or in any."""
        query = """SELECT count(DISTINCT id) FROM sessions
                   WHERE scope = coalesce(?, scope) AND last_at >= ? AND first_at <= ?"""
        return int(self._db.execute(query, (scope, start, end)).fetchone()[0])

    def usage(self, now: float) -> dict[str, Usage]:
        """For each project, the days on which a session began or ended there. `GLOBAL` has them all.

        It is read once a day, since it takes a scan of all sessions and only a new day adds to it.
        """
        if self._usage_day != now // DAY:
            self._usage_day, self._usage = now // DAY, self._read_usage()
        return self._usage

    def _read_usage(self) -> dict[str, Usage]:
        query = """SELECT DISTINCT scope, CAST(first_at / :day AS INTEGER), CAST(last_at / :day AS INTEGER)
                   FROM sessions"""
        days: defaultdict[str, set[int]] = defaultdict(set)
        for scope, first, last in self._db.execute(query, {"day": DAY}):
            days[scope] |= {first, last}
        days[GLOBAL] = set().union(*days.values())
        return {scope: Usage(frozenset(used)) for scope, used in days.items()}

    def reminder(self, caller: str, key: str) -> ReminderState | None:
        query = "SELECT stage, at FROM chains WHERE session = ? AND key = ?"
        row = self._db.execute(query, (_id_of(caller), key)).fetchone()
        return ReminderState(*row) if row else None

    def set_reminder(self, caller: str, key: str, reminder: ReminderState | None) -> None:
        names = (_id_of(caller), key)
        if reminder:
            self._db.execute("REPLACE INTO chains VALUES (?, ?, ?, ?)", (*names, reminder.stage, reminder.at))
        else:
            self._db.execute("DELETE FROM chains WHERE session = ? AND key = ?", names)

    def clear_reminders(self, key: str) -> None:
        self._db.execute("DELETE FROM chains WHERE key = ?", (key,))

    def recent_failures(self, caller: str) -> tuple[RecentFailure, ...]:
        row = self._db.execute("SELECT data FROM trails WHERE session = ?", (_id_of(caller),)).fetchone()
        data = row and (decrypt(caller, row[0]) if isinstance(row[0], bytes) else row[0])
        try:
            return _decode(data) if data else ()
        except ValueError:
            # It holds minutes of one session, which the next failure starts again.
            return ()

    def set_recent_failures(self, caller: str, recent_failures: tuple[RecentFailure, ...], now: float) -> None:
        if not recent_failures:
            self._db.execute("DELETE FROM trails WHERE session = ?", (_id_of(caller),))
            return
        clean = tuple(
            msgspec.structs.replace(
                failure,
                source=_scrub(failure.source),
                error=_scrub(failure.error),
                installs=tuple(map(_scrub, failure.installs)),
            )
            for failure in recent_failures
        )
        data = ENCODER.encode(clean).decode()
        stored = encrypt(caller, data) if any(each.has_values for each in clean) else data
        self._db.execute("REPLACE INTO trails VALUES (?, ?, ?)", (_id_of(caller), stored, now))

    def drop_recent_failures(self, session: str) -> None:
        """Those of its subagents too."""
        self._db.execute("DELETE FROM trails WHERE session GLOB ?", (f"{fingerprint(session)}*",))

    def recent_commands(self) -> list[str]:
        """The commands of every session's recent failures."""
        found = []
        for (data,) in self._db.execute("SELECT data FROM trails"):
            with contextlib.suppress(ValueError):
                failures = _decode(data)
                found += [text for failure in failures for text in (failure.source, *failure.installs)]
        return found

    def drop_recent_failures_if(self, is_unwanted: Callable[[RecentFailure], bool]) -> None:
        """For an upgrade. A session loses all of its own for one, or if they cannot be read."""
        for session, data in self._db.execute("SELECT session, data FROM trails").fetchall():
            with contextlib.suppress(ValueError):
                if not any(map(is_unwanted, _decode(data))):
                    continue
            self._db.execute("DELETE FROM trails WHERE session = ?", (session,))

    def prune(self, now: float) -> None:
        self._db.execute("DELETE FROM trails WHERE at < ?", (now - DAY,))
        self._db.execute("DELETE FROM chains WHERE at < ?", (now - _CHAIN_DAYS * DAY,))
        self._db.execute(
            "DELETE FROM sessions WHERE last_at <= (SELECT last_at FROM sessions ORDER BY 1 DESC LIMIT 1 OFFSET ?)",
            (MAX_SESSIONS,),
        )
