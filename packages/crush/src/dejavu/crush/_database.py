"""The outcomes in a project's Crush database, the only place where Crush tells them."""

import json
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from dejavu.core import Call, Outcome
from dejavu.core.hosts import After, Payload, Skipped, Tools, exited, json_object, read_record, text_of

TOOLS = Tools(
    {
        "bash": ("bash", "command"),
        "view": ("read", "file_path"),
        "edit": ("edit", "file_path"),
        "multiedit": ("edit", "file_path"),
        "write": ("write", "file_path"),
        "glob": ("glob", "pattern"),
        "grep": ("grep", "pattern"),
        "fetch": ("fetch", "url"),
        "agentic_fetch": ("fetch", "url"),
        "download": ("fetch", "url"),
    },
    workdir="working_dir",
    background={"run_in_background": True},
    timeout="auto_background_after",
    timeout_unit=1,
    mcp=r"mcp_(?P<server>[^_]+)_(?P<tool>.+)",
)

_RESULTS = """
    SELECT m.rowid, m.id, m.session_id, coalesce(nullif(s.parent_session_id, ''), m.session_id), m.created_at, m.parts
    FROM messages m LEFT JOIN sessions s ON s.id = m.session_id
    WHERE m.rowid > ? AND m.role = 'tool' ORDER BY m.rowid
"""
_REQUEST = """
    SELECT parts FROM messages WHERE rowid < ? AND session_id = ? AND role = 'assistant' ORDER BY rowid DESC LIMIT 1
"""
_EXIT_CODE = re.compile(r"Exit code (-?\d{1,10})")
_NEVER_RAN = re.compile(
    r"Tool call blocked by hook|User denied permission|Error: user cancelled|Tool execution canceled|invalid parameters"
)


@dataclass(frozen=True, slots=True)
class Row:
    """A message that holds results. `root` is its session, or the parent of a subagent's."""

    rowid: int
    id: str
    session: str
    root: str
    created: float
    parts: str

    @property
    def agent(self) -> str:
        return "" if self.session == self.root else self.session


def rows_after(database: sqlite3.Connection, rowid: int) -> Iterator[Row]:
    return (Row(*row) for row in database.execute(_RESULTS, (rowid,)))


def calls_in(database: sqlite3.Connection, row: Row, cwd: str) -> list[After | Skipped]:
    return list(read_record(row.parts, partial(_calls_in, database, row, cwd), f"row {row.rowid}"))


def _calls_in(database: sqlite3.Connection, row: Row, cwd: str, parts: Any) -> Iterator[After]:
    for result in (part["data"] for part in parts if part["type"] == "tool_result"):
        metadata = json_object(result.get("metadata"))
        # A row's time is in whole seconds. Rounded down, an edit would seem to precede the failure that it mends.
        at = metadata["end_time"] / 1000 if metadata.get("end_time") else min(row.created + 1, time.time())
        if result["name"] == "job_output" and metadata.get("done"):
            # The end of a job may be polled more than once, so it is the job that gives the id.
            job = Call(
                "bash", text_of(metadata["command"]), row.root, cwd, f"job:{metadata['shell_id']}", agent=row.agent
            )
            yield After(_placed(job, cwd, metadata), _command_outcome(result["content"].partition("\n\n")[2]), at)
        elif result["name"] in TOOLS.names or result["name"].startswith("mcp_"):
            arguments = _arguments(database, row, result["tool_call_id"])
            # Some providers give every call the same id.
            id = f"{row.id}:{result['tool_call_id']}"
            for call in TOOLS.calls(result["name"], arguments, row.root, cwd, id, agent=row.agent):
                # The end of a job that was started in the background comes with `job_output`.
                if not (call.background and metadata.get("shell_id")):
                    yield After(_placed(call, cwd, metadata), _outcome(call.tool, result, metadata), at)


def _arguments(database: sqlite3.Connection, row: Row, id: str) -> object:
    for (parts,) in database.execute(_REQUEST, (row.rowid, row.session)):
        for part in json.loads(parts):
            if part["type"] == "tool_call" and part["data"]["id"] == id and part["data"]["input"]:
                return part["data"]["input"]
    raise LookupError(id)


def _placed(call: Call, project: str, metadata: Payload) -> Call:
    """Crush stores the folder as the model wrote it, which may be from the project's."""
    if folder := text_of(metadata.get("working_directory")):
        return replace(call, cwd=os.path.normpath(os.path.join(project, folder)))
    return call


def _outcome(tool: str, result: Payload, metadata: Payload) -> Outcome:
    content = text_of(result["content"])
    if result["is_error"]:
        never_ran = tool == "bash" or _NEVER_RAN.match(content)
        if never_ran:
            # The text tells dejavu's own denial from a person's refusal.
            return Outcome("aborted", content)
        return Outcome("failure", content.partition("[dejavu] ")[0].rstrip())
    if tool == "bash" and metadata.get("shell_id"):
        return Outcome("failure", timed_out=True)
    # Hooks append to the content, and leave the metadata as the command printed it.
    return _command_outcome(text_of(metadata["output"])) if tool == "bash" else Outcome("success")


def _command_outcome(text: str) -> Outcome:
    output, _, last = text.rpartition("\n")
    if last == "Command was aborted before completion":
        return Outcome("aborted")
    code = _EXIT_CODE.fullmatch(last)
    return exited(int(code[1]), output.strip()) if code else exited(0, text)
