"""From a host's own tool names and arguments to calls."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dejavu.core._model.calls import Call, Outcome, Tool
from dejavu.core.hosts._events import After, Before
from dejavu.core.hosts._payloads import json_object

_PATCH_START = "*** Begin Patch"
_PATCHED_FILE = re.compile(r"^\*\*\* (?:(?:Add|Update|Delete) File|Move to): ([^\r\n]+)", re.MULTILINE)
_MOST_PATCHED_FILES = 50


@dataclass(frozen=True, slots=True)
class Tools:
    """The tools of a host that dejavu watches."""

    names: Mapping[str, tuple[Tool, str]]
    """For each of the host's names, the tool that it is and the argument that holds its subject."""
    workdir: str = ""
    """The argument with which a shell call chooses its folder."""

    def calls(self, name: str, arguments: object, session: str, cwd: str, id: str | None = None) -> list[Call]:
        """One call, or one for each file of a patch. None for an unwatched tool or arguments that lack a subject."""
        if name not in self.names:
            return []
        tool, key = self.names[name]
        fields = json_object(arguments)
        subject = fields.get(key)
        patch = subject or arguments
        if tool == "edit" and isinstance(patch, str) and patch.lstrip().startswith(_PATCH_START):
            paths = _PATCHED_FILE.findall(patch)[:_MOST_PATCHED_FILES]
            return [Call(tool, path, session, cwd, f"{id}:{n}" if id and n else id) for n, path in enumerate(paths)]
        if not subject or not isinstance(subject, str):
            return []
        if tool == "bash" and isinstance(folder := fields.get(self.workdir), str) and folder:
            cwd = os.path.normpath(os.path.join(cwd, folder))
        return [Call(tool, subject, session, cwd, id)]


def starting(calls: Sequence[Call]) -> list[Before]:
    """The events for a use of a tool that is about to run. Only the shell is ever denied."""
    return [Before(call) for call in calls if call.tool == "bash"]


def ended(calls: Sequence[Call], outcome: Outcome, at: float | None = None) -> list[After]:
    """The events for a use of a tool that has ended. A patch fails once, at the file that its error names."""
    if outcome.status == "failure" and len(calls) > 1:
        calls = [next((call for call in calls if call.subject in outcome.output), calls[0])]
    return [After(call, outcome, at) for call in calls]
