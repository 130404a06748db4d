"""OpenCode's history: one database, of which only sessions and their messages are read.

Version 1 has a row for each part of a message. Version 2 has a row for each message, in tables of its
own, into which it copies what version 1 left.
"""

import heapq
import sqlite3
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from dejavu.core import Call, Outcome
from dejavu.core.hosts import (
    After,
    Payload,
    Skipped,
    Target,
    Transcript,
    ended,
    home_folder,
    json_object,
    open_read_only,
    read_record,
    text_of,
)
from dejavu.opencode._calls import agent_of, calls_of, completed, ended_job, errored, started_job
from dejavu.opencode._config import mcp_servers

_SESSIONS = """
    WITH RECURSIVE lineage(id, root) AS (
        SELECT id, id FROM {0} WHERE parent_id IS NULL OR parent_id NOT IN (SELECT id FROM {0})
        UNION SELECT {0}.id, root FROM {0} JOIN lineage ON parent_id = lineage.id
    )
    SELECT id, root, directory, coalesce(time_created, 0) FROM lineage JOIN {0} USING (id)
"""
_MAY_HOLD_CALLS = "type IN ('assistant', 'synthetic')"
_NOT_COPIED = "id NOT IN (SELECT message_id FROM part)"
_OWN_NAMESPACE = "opencode"


@dataclass(frozen=True, slots=True)
class _Session:
    root: str
    agent: str
    cwd: str
    created: int
    servers_in: Callable[[str], list[str]]

    def calls(self, name: str, arguments: object, id: str, end: int) -> list[Call]:
        # A call that is older than its session was copied there by a fork.
        if end < self.created:
            return []
        servers = self.servers_in(self.cwd) if "_" in name else []
        return calls_of(name, arguments, self.root, self.cwd, id, servers, self.agent)


def history(env: Mapping[str, str]) -> list[Transcript]:
    home = home_folder(env)
    folder = Path(env.get("XDG_DATA_HOME") or home / ".local" / "share", "opencode")
    paths = [folder / chosen] if (chosen := env.get("OPENCODE_DB")) else folder.glob("opencode*.db")
    servers_in = cache(partial(mcp_servers, Target(home, env, project=None, argv=(), sh="")))
    return [Transcript(path, partial(_read, servers_in)) for path in paths if path.is_file()]


def _read(servers_in: Callable[[str], list[str]], path: Path) -> Iterator[After | Skipped]:
    with open_read_only(path) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}

        def sessions(table: str) -> dict[str, _Session]:
            rows = database.execute(_SESSIONS.format(table))
            return {id: _Session(root, agent_of(id, root), cwd, created, servers_in) for id, root, cwd, created in rows}

        streams = []
        # A database of neither kind is read as version 1's, so that it is reported as unreadable.
        if "part" in tables or "session_v2" not in tables:
            streams.append(_entries(_rows(database, "part"), sessions("session"), _calls_in_part))
        if "session_v2" in tables:
            wanted = f"{_MAY_HOLD_CALLS} AND {_NOT_COPIED}" if "part" in tables else _MAY_HOLD_CALLS
            rows = _rows(database, "session_message", wanted)
            streams.append(_entries(rows, sessions("session_v2"), _Messages().calls_in))
        yield from heapq.merge(*streams, key=lambda entry: getattr(entry, "at", 0))


def _rows(database: sqlite3.Connection, table: str, wanted: str = "1") -> Iterator[tuple[int, str, str]]:
    """Sorted apart from their content, which SQLite would otherwise copy to a temporary file."""
    for row in database.execute(f"SELECT rowid FROM {table} WHERE {wanted} ORDER BY time_created, rowid"):
        yield from database.execute(f"SELECT rowid, session_id, data FROM {table} WHERE rowid = ?", row)


def _entries(
    rows: Iterator[tuple[int, str, str]],
    sessions: Mapping[str, _Session],
    calls_in: Callable[[_Session, Payload], list[After]],
) -> Iterator[After | Skipped]:
    for rowid, session, data in rows:
        if session in sessions:
            yield from read_record(data, partial(calls_in, sessions[session]), f"row {rowid}")
        else:
            yield Skipped("of an unknown project", f"row {rowid}")


def _calls_in_part(session: _Session, part: Payload) -> list[After]:
    match part:
        case {"type": "tool", "state": {"status": "completed" | "error" as status} as state}:
            end = state["time"]["end"]
            if not (calls := session.calls(part["tool"], state["input"], part["callID"], end)):
                return []
            if status == "error":
                return ended(calls, errored(calls[0].tool, state["error"]), end / 1000)
            output = _without_note(text_of(state.get("output")))
            outcome = completed(calls[0].tool, output, json_object(state.get("metadata")))
            return ended(calls, outcome, end / 1000)
    return []


class _Messages:
    """Version 2's messages, in order. A command in the background starts in one and ends in another."""

    def __init__(self) -> None:
        self._jobs: dict[str, Call] = {}

    def calls_in(self, session: _Session, message: Payload) -> list[After]:
        if "text" in message:
            job, outcome = ended_job(message)
            call = self._jobs.pop(job, None)
            return [After(call, outcome, message["time"]["created"] / 1000)] if call else []
        events = []
        for part in message["content"]:
            if part["type"] == "tool" and part["state"]["status"] in ("completed", "error"):
                events += self._calls_in_part(session, part)
        return events

    def _calls_in_part(self, session: _Session, part: Payload) -> list[After]:
        state, end = part["state"], part["time"].get("completed") or part["time"]["created"]
        metadata = json_object(state.get("metadata"))
        # The parts after the first are OpenCode's remarks and dejavu's notes.
        output = _without_note(text_of(state.get("content", [])[:1]))
        if part["name"] == "execute":
            return _calls_in_script(session, part["id"], output, metadata, end)
        if not (calls := session.calls(part["name"], state["input"], part["id"], end)):
            return []
        if rewrite := metadata.get("dejavuRan"):
            calls = [replace(calls[0], subject=rewrite)]
        if state["status"] == "error":
            error = state["error"]
            outcome = errored(calls[0].tool, _without_note(error["message"]), error["type"])
        elif job := started_job(metadata):
            self._jobs[job] = calls[0]
            return []
        else:
            outcome = completed(calls[0].tool, output, metadata)
        return ended(calls, outcome, end / 1000)


def _calls_in_script(session: _Session, id: str, output: str, metadata: Payload, end: int) -> list[After]:
    """The MCP calls of an `execute` script. Of their errors, only one that ended the script is kept."""
    uses = metadata.get("toolCalls", []) if end >= session.created else []
    events = []
    for number, use in enumerate(uses):
        server, _, tool = use["tool"].partition(".")
        if not tool or server == _OWN_NAMESPACE:
            continue
        outcome = Outcome("success" if use["status"] == "completed" else "unknown")
        if use["status"] == "error" and metadata.get("error") and number == len(uses) - 1:
            outcome = errored("mcp", output)
        arguments = json_object(use.get("input"))
        call = Call("mcp", f"{server}/{tool}", session.root, session.cwd, f"{id}:{number}", arguments=arguments)
        events.append(After(replace(call, agent=session.agent), outcome, end / 1000))
    return events


def _without_note(text: str) -> str:
    """OpenCode stores a result with the note that dejavu added to it."""
    return text.partition("\n\n[dejavu] ")[0]
