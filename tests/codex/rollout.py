"""Adding to a rollout file as Codex does."""

import json
from datetime import UTC, datetime

from tests.adapters import json_lines


def append(path, *payloads):
    now = datetime.now(UTC).isoformat()
    with path.open("a", encoding="utf-8") as stream:
        stream.write(json_lines(*({"timestamp": now, "type": "event_msg", "payload": each} for each in payloads)))


def mcp_item(id, server, tool, arguments, error=None):
    result = {"content": [{"type": "text", "text": error or "fine"}], "isError": bool(error)}
    item = {"type": "McpToolCall", "id": id, "server": server, "tool": tool, "arguments": arguments}
    return {"type": "item_completed", "item": item | {"status": "failed" if error else "completed", "result": result}}


def rewritten_command(id, command, output):
    """The records of a call that a hook rewrote and that left no item."""
    return (
        {"type": "function_call", "name": "exec_command", "call_id": id, "arguments": json.dumps({"cmd": command})},
        {"type": "message", "role": "developer", "content": [{"type": "input_text", "text": "[dejavu] AUTOFIX"}]},
        {"type": "function_call_output", "call_id": id, "output": output},
    )
