"""From a host's own tool names and arguments to calls."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dejavu.core._model.calls import Call, Outcome
from dejavu.core._regex import regex
from dejavu.core.hosts._events import After, Before
from dejavu.core.hosts._payloads import Payload, json_object

_PATCH_START = "*** Begin Patch"
_PATCHED_FILE = regex(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ([^\r\n]+)", re.MULTILINE)
_MOST_PATCHED_FILES = 50
_URL = regex(r"https?://[^\s<>\"]+", re.IGNORECASE)
_LONGEST_TIMEOUT = 2**53


@dataclass(frozen=True, slots=True)
class Tools:
    """The tools of a host that dejavu watches."""

    names: Mapping[str, tuple[str, str]]
    """For each of the host's names, the tool that it is and the argument that holds its subject.

    The tool is `bash`, `powershell`, `fetch` or a file tool. The argument of a fetch may be prose
    with a URL in it.
    """
    workdir: str = ""
    """The argument with which a shell call chooses its folder."""
    background: Mapping[str, object] = field(default_factory=dict)
    """The arguments that put a shell call in the background, each with the value that does so."""
    timeout: str = ""
    """The argument with which a shell call limits how long it is waited for."""
    timeout_unit: float = 0.001
    """The length in seconds of that argument's unit."""
    mcp: str = ""
    """A pattern for the whole name of an MCP tool, with the groups `server` and `tool`."""

    def calls(
        self,
        name: str,
        arguments: object,
        session: str,
        cwd: str,
        id: str | None = None,
        *,
        mcp: str = "",
        agent: str = "",
    ) -> list[Call]:
        """One call, or one for each file of a patch. None for an unwatched tool or a missing subject.

        `mcp` is the call's `server/tool`, for a host that tells it apart from the name. `agent` is a subagent's id.
        """
        if name not in self.names:
            mcp = mcp or self._mcp_subject(name)
            return [Call("mcp", mcp, session, cwd, id, arguments=json_object(arguments), agent=agent)] if mcp else []
        tool, key = self.names[name]
        fields = json_object(arguments)
        subject = fields.get(key)
        patch = subject or arguments
        if tool == "edit" and isinstance(patch, str) and patch.lstrip().startswith(_PATCH_START):
            paths = _PATCHED_FILE.findall(patch)[:_MOST_PATCHED_FILES]
            return [
                Call(tool, path, session, cwd, f"{id}:{n}" if id and n else id, agent=agent)
                for n, path in enumerate(paths)
            ]
        if not subject or not isinstance(subject, str):
            return []
        call = Call(tool, subject, session, cwd, id, agent=agent)
        if tool in ("bash", "powershell"):
            return [self._shell_call(call, fields)]
        if tool == "fetch":
            url = _URL.search(subject)
            return [replace(call, subject=url[0].rstrip(".,;"), arguments=fields)] if url else []
        return [call]

    def _mcp_subject(self, name: str) -> str:
        parts = re.fullmatch(self.mcp, name) if self.mcp else None
        return f"{parts['server']}/{parts['tool']}" if parts else ""

    def _shell_call(self, call: Call, fields: Payload) -> Call:
        cwd = call.cwd
        if isinstance(folder := fields.get(self.workdir), str) and folder:
            cwd = os.path.normpath(os.path.join(cwd, folder))
        return Call(
            "bash",
            call.subject,
            call.session,
            cwd,
            call.id,
            background=any(fields.get(name) == value for name, value in self.background.items()),
            timeout=self._seconds(fields.get(self.timeout)),
            shell="powershell" if call.tool == "powershell" else "",
            agent=call.agent,
        )

    def _seconds(self, timeout: object) -> float | None:
        if isinstance(timeout, int | float) and 0 < timeout < _LONGEST_TIMEOUT:
            return timeout * self.timeout_unit
        return None


def starting(calls: Sequence[Call]) -> list[Before]:
    """The events for a use of a tool that is about to run. Only the shell, edits and writes are ever denied."""
    return [Before(call) for call in calls if call.tool in ("bash", "edit", "write")]


def ended(calls: Sequence[Call], outcome: Outcome, at: float | None = None) -> list[After]:
    """The events for a use of a tool that has ended. A patch fails once, at the file that its error names."""
    if outcome.status == "failure" and len(calls) > 1:
        calls = [next((call for call in calls if call.subject in outcome.output), calls[0])]
    return [After(call, outcome, at) for call in calls]
