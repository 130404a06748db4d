"""Claude Code's transcripts: one file of JSON lines for each session and each subagent."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from dejavu.claude._calls import NOTIFICATION_TAG, TOOLS, failed, finished_jobs, returned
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

_MARKERS = (b'"tool_use', NOTIFICATION_TAG.encode())


def history(env: Mapping[str, str]) -> list[Transcript]:
    folder = Path(env.get("CLAUDE_CONFIG_DIR") or home_folder(env) / ".claude")
    return [Transcript(path, _read) for path in (folder / "projects").glob("*/**/*.jsonl")]


def _read(path: Path) -> Iterator[After | Skipped]:
    return read_json_lines(path, _MARKERS, _Conversation().calls_in)


class _Conversation:
    def __init__(self) -> None:
        self._running: dict[str, Call] = {}
        self._jobs: dict[str, Call] = {}

    def calls_in(self, record: Payload) -> Iterator[After]:
        match record:
            case {"type": "assistant", "message": {"content": list(blocks)}}:
                for block in blocks:
                    if block["type"] == "tool_use":
                        self._started(block, record)
            case {"type": "user", "message": {"content": list(blocks)}}:
                for block in blocks:
                    if block["type"] == "tool_result" and (call := self._running.pop(block["tool_use_id"], None)):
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
        for call in TOOLS.calls(block["name"], block["input"], origin, record["cwd"], block["id"]):
            self._running[block["id"]] = call

    def _ended(self, call: Call, block: Payload, record: Payload) -> Iterator[After]:
        text = text_of(block.get("content"))
        # The records of a subagent may lack the structured result.
        response = json_object(record.get("toolUseResult")) or {"stdout": text}
        if job := text_of(response.get("backgroundTaskId")):
            self._jobs[job] = call
        elif "toolDenialKind" not in record and not text.startswith("Command running in background"):
            outcome = failed(call.tool, text) if block.get("is_error") else returned(call.tool, response)
            yield After(call, outcome, epoch_seconds(record["timestamp"]))
