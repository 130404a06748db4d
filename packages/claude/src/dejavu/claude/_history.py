"""Claude Code's transcripts: one file of JSON lines for each session and each subagent."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from dejavu.claude._calls import NOTIFICATION_TAG, TOOLS, as_job, failed, finished_jobs, returned
from dejavu.core import Call
from dejavu.core.hosts import (
    After,
    Payload,
    Skipped,
    Transcript,
    epoch_seconds,
    home_folder,
    json_object,
    read_json_lines,
    text_of,
)

_AUTOFIX = "[dejavu] AUTOFIX"
_MARKERS = (b'"tool_use', b"updatedInput", _AUTOFIX.encode(), NOTIFICATION_TAG.encode())
_IN_BACKGROUND = re.compile(r"Command (?:running in|(?:did not complete|was) .{0,80}) background")


def history(env: Mapping[str, str]) -> list[Transcript]:
    folder = Path(env.get("CLAUDE_CONFIG_DIR") or home_folder(env) / ".claude")
    return [Transcript(path, _read) for path in (folder / "projects").glob("*/**/*.jsonl")]


def _read(path: Path) -> Iterator[After | Skipped]:
    return read_json_lines(path, _MARKERS, _Conversation().calls_in)


class _Conversation:
    def __init__(self) -> None:
        self._running: dict[str, Call] = {}
        self._jobs: dict[str, Call] = {}
        self._corrected: set[str] = set()

    def calls_in(self, record: Payload) -> Iterator[After]:
        match record:
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                for block in blocks:
                    if block["type"] == "tool_use":
                        self._started(block, record)
            case {"attachment": {"hookEvent": "PreToolUse", "toolUseID": str(id)} as hook} if id in self._running:
                self._answered(id, hook)
            case {"type": "user", "message": {"content": list(blocks)}}:
                for block in blocks:
                    if block["type"] == "tool_result" and (call := self._running.pop(block["tool_use_id"], None)):
                        self._moved(call, record)
                        yield from self._ended(call, block, record)
            case {"type": "user", "message": {"content": str(prompt)}} | {
                "type": "queue-operation",
                "content": str(prompt),
            }:
                for job, outcome in finished_jobs(prompt):
                    if call := self._jobs.pop(job, None):
                        yield After(call, outcome, epoch_seconds(record["timestamp"]))

    def _started(self, block: Payload, record: Payload) -> None:
        # A fork begins with a copy of another session's records, and those calls are still that session's.
        origin = record.get("requestSessionId") or record.get("forkedFrom", record)["sessionId"]
        agent = text_of(record.get("agentId"))
        for call in TOOLS.calls(block["name"], block["input"], origin, record["cwd"], block["id"], agent=agent):
            self._running[block["id"]] = call

    def _moved(self, ended: Call, record: Payload) -> None:
        """The calls of one message are recorded in one folder, and each command starts where the last one ended."""
        if ended.tool == "bash" and (folder := record.get("cwd", ended.cwd)) != ended.cwd:
            self._running = {id: replace(call, cwd=folder) for id, call in self._running.items()}

    def _answered(self, id: str, hook: Payload) -> None:
        """A call's record keeps the command that the model wrote. What ran is in the hook's answer."""
        match json_object(hook.get("stdout")):
            case {"hookSpecificOutput": {"updatedInput": {"command": str(command)}}} if (
                self._running[id].tool == "bash"
            ):
                self._running[id] = replace(self._running[id], subject=command)
                self._corrected.add(id)
            case _ if id not in self._corrected and _AUTOFIX in text_of(hook.get("content")):
                del self._running[id]

    def _ended(self, call: Call, block: Payload, record: Payload) -> Iterator[After]:
        was_rewritten = call.tool == "bash" and "hook" in str(record.get("executedInput"))
        if "toolDenialKind" in record or (was_rewritten and call.id not in self._corrected):
            return
        text = text_of(block.get("content"))
        # The records of a subagent may lack the structured result.
        response = json_object(record.get("toolUseResult")) or {"stdout": text}
        if "backgroundTaskId" not in response and _IN_BACKGROUND.match(text):
            return
        outcome = failed(call.tool, text) if block.get("is_error") else returned(call.tool, response)
        if job := text_of(response.get("backgroundTaskId")):
            self._jobs[job] = as_job(call, outcome)
        if outcome.status != "unknown":
            yield After(call, outcome, epoch_seconds(record["timestamp"]))
