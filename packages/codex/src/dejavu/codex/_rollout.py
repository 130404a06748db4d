"""The records of a Codex rollout file, which hold what its hooks leave out."""

import re
import shlex
from collections.abc import Iterator
from urllib.parse import urlsplit

from dejavu.core import Call, Outcome
from dejavu.core.hosts import After, Payload, Tools, ended, epoch_seconds, exited, json_object, noted, text_of

TOOLS = Tools(
    {
        "Bash": ("bash", "command"),
        "exec_command": ("bash", "cmd"),
        "shell_command": ("bash", "command"),
        "apply_patch": ("edit", "command"),
    },
    workdir="workdir",
)
NOTE_MARKER = b"dejavu:note"
_AUTOFIX = "[dejavu] AUTOFIX"
MARKERS = (
    b'"session_meta"',
    b'"item_completed"',
    b'"function_call',
    b'"custom_tool_call',
    _AUTOFIX.encode(),
    NOTE_MARKER,
)

_EXIT_CODE = re.compile(r"^(?:Process exited with code|Exit code:) (-?\d{1,10})$", re.MULTILINE)
_COMMAND_REFUSED = re.compile(r"exec.command .{0,60}(?:Rejected\(|rejected by user)")
_MCP_REFUSED = re.compile(r"user (?:cancelled|rejected)|MCP tool call (?:blocked|requires approval)")
_PATCH_REJECTED = "apply_patch verification failed"
_PATCH_IN_SCRIPT = re.compile(r"\*\*\* Begin Patch.*", re.DOTALL)
_SHELL_FLAGS = ("-c", "-lc", "-Command", "/c")


def command_outcome(item: Payload) -> Outcome:
    """The outcome in a `CommandExecution` item."""
    match item:
        case {"status": "completed" | "failed", "exit_code": int(code)} if code >= 0:
            return exited(code, text_of(item.get("aggregated_output")))
    return Outcome("aborted")


class Rollout:
    """Reads the records of one file in order. Most calls leave an item; the rest only a request and its output."""

    def __init__(self, session: str = "", cwd: str = "", agent: str = "") -> None:
        self._session = session
        self._agent = agent
        self._cwd = cwd
        self._requests: dict[str, list[Call]] = {}
        self._maybe_rewritten: set[str] = set()

    def calls_in(self, record: Payload) -> Iterator[After]:
        yield from self._items_in(record)
        yield from self.unreported_in(record)

    def items_without_hook_in(self, record: Payload) -> Iterator[After]:
        """The items that no hook reports: MCP calls, commands that were not approved, and the agent's notes."""
        match record["payload"]:
            case {"item": {"type": "McpToolCall"} | {"status": "declined"}} | {"type": "task_complete"}:
                yield from self._items_in(record)
            # This is how a command ends that needed approval when nobody was there to give it.
            case {"item": {"type": "CommandExecution", "status": "failed"} as item} if "exit_code" not in item:
                yield from self._items_in(record)

    def unreported_in(self, record: Payload) -> Iterator[After]:
        """The calls whose outcome no hook is told: rejected patches, and commands that left no item."""
        match record["payload"]:
            case {"type": "function_call" | "custom_tool_call", "call_id": str(id), "name": str(name)} as request:
                self._requests[id] = self._requested(name, request.get("arguments") or request.get("input"), id)
            case {"type": "item_completed", "item": {"type": "CommandExecution", "id": str(id)}}:
                self._requests.pop(id, None)
            case {"type": "message", "role": "developer", "content": content} if _AUTOFIX in text_of(content):
                # The message names no call, and only an item has the command that ran.
                self._maybe_rewritten.update(
                    id for id, calls in self._requests.items() if calls and calls[0].tool == "bash"
                )
            case {"type": "function_call_output" | "custom_tool_call_output", "call_id": str(id), "output": output}:
                calls = self._requests.pop(id, None)
                outcome = _outcome(calls[0], text_of(output)) if calls else None
                if calls and outcome and (outcome.status == "aborted" or id not in self._maybe_rewritten):
                    yield from ended(calls, outcome, epoch_seconds(record["timestamp"]))

    def _items_in(self, record: Payload) -> Iterator[After]:
        match record:
            # A forked thread repeats its origin's header further down.
            case {"type": "session_meta", "payload": {"id": str(id), "cwd": str(cwd)} as meta} if not self._session:
                self._session, self._cwd = text_of(meta.get("session_id")) or id, cwd
                self._agent = "" if id == self._session else id
            case {"payload": {"type": "item_completed", "item": {"type": "CommandExecution", "id": str(id)} as item}}:
                call = Call(
                    "bash", _command(item["command"]), self._session, _folder(item["cwd"]), id, agent=self._agent
                )
                yield After(call, command_outcome(item), epoch_seconds(record["timestamp"]))
            case {"payload": {"type": "task_complete", "turn_id": str(id), "last_agent_message": str(message)}}:
                turn = Call("", "", self._session, self._cwd, id, agent=self._agent)
                yield from noted(message, turn, epoch_seconds(record["timestamp"]))
            case {"payload": {"type": "item_completed", "item": {"type": "McpToolCall", "id": str(id)} as item}}:
                subject, arguments = f"{item['server']}/{item['tool']}", json_object(item.get("arguments"))
                call = Call("mcp", subject, self._session, self._cwd, id, arguments=arguments, agent=self._agent)
                yield After(call, _mcp_outcome(item), epoch_seconds(record["timestamp"]))
            case {"payload": {"type": "item_completed", "item": {"type": "FileChange", "id": str(id)} as item}}:
                paths = enumerate(item["changes"].keys())
                calls = [
                    Call("edit", path, self._session, self._cwd, f"{id}:{n}" if n else id, agent=self._agent)
                    for n, path in paths
                ]
                yield from ended(calls, _change_outcome(item), epoch_seconds(record["timestamp"]))

    def _requested(self, name: str, arguments: object, id: str) -> list[Call]:
        if name == "exec" and (patch := _PATCH_IN_SCRIPT.search(text_of(arguments))):
            name, arguments = "apply_patch", patch[0].replace("\\n", "\n")
        return TOOLS.calls(name, arguments, self._session, self._cwd, id, agent=self._agent)


def _outcome(call: Call, text: str) -> Outcome | None:
    if call.tool == "edit":
        _, rejected, reason = text.partition(_PATCH_REJECTED)
        first_words = text.startswith((_PATCH_REJECTED, "Script failed"))
        return Outcome("failure", rejected + reason) if rejected and first_words else None
    if _COMMAND_REFUSED.match(text):
        return Outcome("aborted")
    header, _, output = text.partition("\nOutput:\n")
    code = _EXIT_CODE.search(header)
    return exited(int(code[1]), output) if code else None


def _mcp_outcome(item: Payload) -> Outcome:
    match item:
        case {"status": "completed"}:
            return Outcome("success")
        case {"status": "failed", "result": {"content": content}}:
            return Outcome("failure", text_of(content))
        case {"status": "failed", "error": {"message": str(error)}} if not _MCP_REFUSED.match(error):
            return Outcome("failure", error)
    return Outcome("aborted")


def _change_outcome(item: Payload) -> Outcome:
    match item["status"]:
        case "completed":
            return Outcome("success")
        case "failed":
            return Outcome("failure", text_of(item.get("stderr")))
    return Outcome("aborted")


def _command(words: list[str]) -> str:
    match words:
        case [_, *_, flag, str(script)] if flag in _SHELL_FLAGS:
            return script
    return shlex.join(words)


def _folder(url: str) -> str:
    # Importing urllib.request costs more than a hook does.
    from urllib.request import url2pathname

    return url2pathname(urlsplit(url).path) if url.startswith("file:") else url
