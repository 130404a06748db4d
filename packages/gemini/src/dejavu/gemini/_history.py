"""Gemini CLI's transcripts: change logs, in which a message is written again each time that it changes."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from dejavu.core.hosts import (
    After,
    Continuity,
    Payload,
    Skipped,
    Transcript,
    epoch_seconds,
    home_folder,
    json_object,
    read_json_lines,
    text_of,
)
from dejavu.gemini._calls import INVALID_ARGUMENTS, REFUSED, TOOLS, outcome

_MARKERS = (b'"toolCalls"', b'"sessionId"')
_MCP_TITLE = re.compile(r"(?P<tool>\S+) \((?P<server>.+) MCP Server\)")
_FAILURE_MARKERS = (b'"status":"error"', b'"status":"cancelled"')
_ENDED = ("success", "error", "cancelled")


def history(env: Mapping[str, str]) -> list[Transcript]:
    folder = Path(env.get("GEMINI_CLI_HOME") or home_folder(env)) / ".gemini"
    return [
        Transcript(path, partial(_read, folder, project))
        for project in folder.glob("tmp/*")
        for path in project.glob("chats/**/*.jsonl")
    ]


def unreported_calls(path: Path, continuity: Continuity, cwd: str) -> list[After]:
    """The new calls that no hook was told of: refused commands, and MCP calls with wrong arguments."""
    found = continuity.catch_up(path, _FAILURE_MARKERS, _Chat(continuity.session, cwd).calls_in)
    return list(filter(_is_unreported, found))


def _is_unreported(event: After) -> bool:
    if event.call.tool == "mcp":
        return event.outcome.output.startswith(INVALID_ARGUMENTS)
    return event.call.tool == "bash" and bool(REFUSED.match(event.outcome.output))


def _read(folder: Path, project: Path, path: Path) -> Iterator[After | Skipped]:
    cwd = _project_root(folder, project)
    if cwd is None:
        yield Skipped("of an unknown project", "line 1")
        return
    # A subagent's file is in a folder named after its parent's session.
    parent = path.parent.name if path.parent != project / "chats" else ""
    yield from read_json_lines(path, _MARKERS, _Chat(parent, cwd, path.stem if parent else "").calls_in)


def _project_root(folder: Path, project: Path) -> str | None:
    with contextlib.suppress(FileNotFoundError):
        return (project / ".project_root").read_text("utf-8-sig", "replace").strip()
    with contextlib.suppress(FileNotFoundError):
        roots = json_object(json_object((folder / "projects.json").read_text("utf-8-sig", "replace")).get("projects"))
        return next((root for root, slug in roots.items() if slug == project.name), None)
    return None


class _Chat:
    def __init__(self, session: str, cwd: str, agent: str = "") -> None:
        self._session = session
        self._agent = agent
        self._cwd = cwd
        self._ended: set[str] = set()

    def calls_in(self, record: Payload) -> Iterator[After]:
        match record:
            case {"sessionId": str(session)}:
                self._session = self._session or session
            case {"type": "gemini", "toolCalls": list(uses)}:
                for use in uses:
                    if use["status"] in _ENDED and use.get("result") and use["id"] not in self._ended:
                        self._ended.add(use["id"])
                        yield from self._calls(use)

    def _calls(self, use: Payload) -> Iterator[After]:
        title = _MCP_TITLE.fullmatch(text_of(use.get("displayName")))
        mcp = f"{title['server']}/{title['tool']}" if title else ""
        for call in TOOLS.calls(
            use["name"], use["args"], self._session, self._cwd, use["id"], mcp=mcp, agent=self._agent
        ):
            response = use["result"][0]["functionResponse"]["response"]
            error = text_of(response.get("error")) if use["status"] != "success" else None
            result = outcome(call.tool, text_of(response.get("output")), error, use.get("resultDisplay"))
            yield After(call, result, epoch_seconds(use["timestamp"]))
