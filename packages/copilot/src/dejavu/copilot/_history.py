"""Copilot CLI's transcripts: one file of events for each session, subagents included."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from dejavu.copilot._calls import POLLS, TOOLS, ShellReport, failed, mcp_subject, notified_report, shell_report
from dejavu.core import Call, Outcome
from dejavu.core.hosts import (
    After,
    Payload,
    Skipped,
    Transcript,
    ended,
    epoch_seconds,
    exited,
    home_folder,
    json_object,
    read_json_lines,
    text_of,
)

_MARKERS = (b'"tool.execution_', b'"session.', b'"system.notification"', b'"postToolUse"')


def history(env: Mapping[str, str]) -> list[Transcript]:
    return [Transcript(path, _read) for path in sessions_folder(env).glob("*/events.jsonl")]


def sessions_folder(env: Mapping[str, str]) -> Path:
    return Path(env.get("COPILOT_HOME") or home_folder(env) / ".copilot", "session-state")


def _read(path: Path) -> Iterator[After | Skipped]:
    return read_json_lines(path, _MARKERS, _Session().calls_in)


class _Session:
    def __init__(self) -> None:
        self._place: dict[str, str] = {}
        self._running: dict[str, list[Call]] = {}
        self._polls: set[str] = set()
        self._jobs: dict[str, list[Call]] = {}
        self._ran: dict[str, str] = {}

    def calls_in(self, record: Payload) -> list[After]:
        match record["type"], record["data"]:
            case "session.start", {"sessionId": str(session), "context": {"cwd": str(cwd)}}:
                self._place = {"session": session, "cwd": cwd}
            case "session.resume" | "session.context_changed", {"context": {"cwd": str(cwd)}} | {"cwd": str(cwd)}:
                self._place["cwd"] = cwd
            case "tool.execution_start", {"toolCallId": str(id), "toolName": str(name)} if name in POLLS:
                self._polls.add(id)
            case "tool.execution_start", {"toolCallId": str(id), "toolName": str(name), "arguments": arguments} as use:
                mcp = mcp_subject(name, text_of(use.get("mcpServerName")))
                agent = text_of(record.get("agentId"))
                self._running[id] = TOOLS.calls(name, arguments, **self._place, id=id, mcp=mcp, agent=agent)
            case "hook.start", {"hookType": "postToolUse", "input": {"toolName": "bash" | "powershell"} as sent}:
                # A call's own record keeps the command that the model wrote, even if a hook rewrote it.
                shell = shell_report(sent["toolResult"]["textResultForLlm"]).shell
                self._ran[shell] = text_of(json_object(sent["toolArgs"]).get("command"))
            case "tool.execution_complete", result:
                return self._completed(result, epoch_seconds(record["timestamp"]))
            case "system.notification", {"content": str(content)}:
                message = content.partition("</system_notification>")[0]
                return self._job_ended(notified_report(message), epoch_seconds(record["timestamp"]))
        return []

    def _completed(self, data: Payload, at: float) -> list[After]:
        text = text_of(data.get("result", {}).get("content"))
        if data["toolCallId"] in self._polls:
            return self._job_ended(shell_report(text), at)
        if not (calls := self._running.pop(data["toolCallId"], None)):
            return []
        if not data["success"]:
            ran = data["error"].get("code", "failure") == "failure"
            return ended(calls, failed(calls[0].tool, data["error"]["message"]) if ran else Outcome("aborted"), at)
        if calls[0].tool != "bash":
            return ended(calls, Outcome("success"), at)
        report = shell_report(text)
        if command := self._ran.pop(report.shell, ""):
            calls = [replace(calls[0], subject=command)]
        match report, data.get("shellExecution"):
            case ShellReport(shell, None), _:
                self._jobs[shell] = calls
            case ShellReport("", _), {"exitCode": int(code)}:
                return ended(calls, exited(code, text), at)
            case ShellReport(_, Outcome() as outcome), _:
                return ended(calls, outcome, at)
        return []

    def _job_ended(self, report: ShellReport, at: float) -> list[After]:
        return ended(self._jobs.pop(report.shell, []), report.outcome, at) if report.outcome else []
