"""OpenCode's history: one database, with a row for each part of a message. Only sessions and parts are read."""

import sqlite3
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from dejavu.core.hosts import After, Payload, Skipped, Transcript, ended, home_folder, open_read_only, read_record
from dejavu.opencode._calls import TOOLS, completed, errored

_SESSIONS = """
    WITH RECURSIVE lineage(id, root) AS (
        SELECT id, id FROM session WHERE parent_id IS NULL OR parent_id NOT IN (SELECT id FROM session)
        UNION SELECT session.id, root FROM session JOIN lineage ON parent_id = lineage.id
    )
    SELECT id, root, directory, coalesce(time_created, 0) FROM lineage JOIN session USING (id)
"""


def history(env: Mapping[str, str]) -> list[Transcript]:
    folder = Path(env.get("XDG_DATA_HOME") or home_folder(env) / ".local" / "share", "opencode")
    paths = [folder / chosen] if (chosen := env.get("OPENCODE_DB")) else folder.glob("opencode*.db")
    return [Transcript(path, _read) for path in paths if path.is_file()]


def _read(path: Path) -> Iterator[After | Skipped]:
    with open_read_only(path) as database:
        sessions = {id: facts for id, *facts in database.execute(_SESSIONS)}
        for rowid, session, data in _parts(database):
            if session in sessions:
                yield from read_record(data, partial(_calls_in, *sessions[session]), f"row {rowid}")
            else:
                yield Skipped("of an unknown project", f"row {rowid}")


def _parts(database: sqlite3.Connection) -> Iterator[tuple[int, str, str]]:
    """Sorted apart from their content, which SQLite would otherwise copy to a temporary file."""
    for row in database.execute("SELECT rowid FROM part ORDER BY time_created, rowid"):
        yield from database.execute("SELECT rowid, session_id, data FROM part WHERE rowid = ?", row)


def _calls_in(session: str, cwd: str, created: int, part: Payload) -> list[After]:
    match part:
        case {"type": "tool", "state": {"status": "completed" | "error" as status} as state}:
            calls = TOOLS.calls(part["tool"], state["input"], session, cwd, part["callID"])
            # A call that is older than its session was copied there by a fork.
            if calls and state["time"]["end"] >= created:
                tool = calls[0].tool
                outcome = errored(tool, state["error"]) if status == "error" else completed(tool, state)
                return ended(calls, outcome, state["time"]["end"] / 1000)
    return []
