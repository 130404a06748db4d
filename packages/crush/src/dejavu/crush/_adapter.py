"""Crush's one hook, before a tool. Each run first takes in the results that have reached the database."""

import contextlib
import os
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path

from dejavu.core import Decision
from dejavu.core.hosts import (
    After,
    Event,
    HookContext,
    Notebook,
    Payload,
    SessionStarted,
    Shape,
    Skipped,
    open_read_only,
    starting,
)
from dejavu.crush._database import TOOLS, calls_in, rows_after
from dejavu.crush._history import listed_databases

# Older rows are left to `learn`.
_MOST_ROWS = 200
# A result can be stored a moment before its call is.
_SETTLING_SECONDS = 2
_KEPT_SECONDS = 30 * 86_400


class _Hook(Shape):
    session_id: str
    cwd: str
    tool_name: str
    tool_input: object = None


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if payload.get("event") != "PreToolUse":
        return []
    hook = _Hook.model_validate(payload)
    results: list[After] = []
    start = SessionStarted(hook.session_id, hook.cwd, once=True)
    # The gates hold even while the database cannot be read.
    with contextlib.suppress(sqlite3.Error):
        if path := _find_database(hook.cwd, context):
            with open_read_only(path) as database:
                results = _new_results(database, f"position:{path}", hook.cwd, context.notebook)
                if _newly_compacted(database, hook.session_id, context.notebook):
                    start = SessionStarted(hook.session_id, hook.cwd, "compact")
    return [*results, *starting(TOOLS.calls(hook.tool_name, hook.tool_input, hook.session_id, hook.cwd)), start]


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "deny":
        return {"decision": "deny", "reason": decision.message}
    return {"context": decision.message}


def _find_database(cwd: str, context: HookContext) -> Path | None:
    if (listed := listed_databases(context.env).get(cwd)) and os.path.isfile(listed):
        return listed
    for folder in (Path(cwd), *Path(cwd).parents):
        if os.path.isfile(database := folder / ".crush" / "crush.db"):
            return database
        if os.path.exists(folder / ".git"):
            break
    return None


def _new_results(database: sqlite3.Connection, bookmark: str, cwd: str, notebook: Notebook) -> list[After]:
    results = []
    position = None
    for row in rows_after(database, _resume_at(database, notebook.get(bookmark) or "")):
        found = calls_in(database, row, cwd)
        if any(isinstance(entry, Skipped) for entry in found) and _is_fresh(row.created):
            break
        results += [entry for entry in found if isinstance(entry, After)]
        position = f"{row.rowid} {row.id}"
    if position:
        notebook.put(bookmark, position, _KEPT_SECONDS)
    return results


def _is_fresh(created: object) -> bool:
    return isinstance(created, int) and abs(time.time() - created) < _SETTLING_SECONDS


def _resume_at(database: sqlite3.Connection, position: str) -> int:
    """Row numbers are used again after a session is deleted, so a position holds only while its message does."""
    rowid, _, id = position.partition(" ")
    holds = database.execute("SELECT 1 FROM messages WHERE rowid = ? AND id = ?", (rowid, id)).fetchone()
    last: int = database.execute("SELECT coalesce(max(rowid), 0) FROM messages").fetchone()[0]
    return max(int(rowid) if holds else 0, last - _MOST_ROWS)


def _newly_compacted(database: sqlite3.Connection, session: str, notebook: Notebook) -> bool:
    summary = database.execute("SELECT summary_message_id FROM sessions WHERE id = ?", (session,)).fetchone()
    return bool(summary and summary[0]) and notebook.claim(f"summary:{summary[0]}", _KEPT_SECONDS)
