"""Adding to a Crush database as Crush does."""

import contextlib
import json
import sqlite3
import time
import uuid


def add_message(path, session, role, part):
    with contextlib.closing(sqlite3.connect(path)) as database, database:
        row = (str(uuid.uuid4()), session, role, json.dumps([part]), int(time.time()))
        database.execute("INSERT INTO messages (id, session_id, role, parts, created_at) VALUES (?, ?, ?, ?, ?)", row)


def add_call(path, session, name, arguments, content="", metadata=None, is_error=False):
    request = {"id": "call_0", "name": name, "input": json.dumps(arguments), "finished": True}
    result = {"tool_call_id": "call_0", "name": name, "content": content, "is_error": is_error}
    result["metadata"] = json.dumps(metadata) if metadata else ""
    add_message(path, session, "assistant", {"type": "tool_call", "data": request})
    add_message(path, session, "tool", {"type": "tool_result", "data": result})
