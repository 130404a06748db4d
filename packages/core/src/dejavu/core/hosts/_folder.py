"""Where a shell is that keeps its folder from call to call, in a host that does not say."""

import os
from dataclasses import dataclass, replace

from dejavu.core._model.calls import Call, Outcome
from dejavu.core._patterns.results import read_outcome
from dejavu.core._shell import parse
from dejavu.core.hosts._events import Notebook

_DAY = 86_400
_ECHO_SECONDS = 60


@dataclass(frozen=True, slots=True)
class ShellFolder:
    """That of one agent's shell. Paths are kept in hex, so that no part of one is scrubbed as a secret."""

    notebook: Notebook
    shell: str

    def place(self, call: Call) -> Call:
        """A call that chose no folder, in the one where it really starts."""
        # In this order, a second report of a call finds its start even while the first is being followed.
        latest = self._get("folder")
        folder = self._get(f"start of {call.id}") or latest
        return replace(call, cwd=folder) if os.path.isdir(folder) else call

    def follow(self, call: Call, outcome: Outcome) -> None:
        """Take in a call that has ended, with the folder in which it really started."""
        if call.background or outcome.timed_out or outcome.status not in ("success", "failure"):
            return
        if (folder := _folder_after(call, outcome)) != self._get("folder"):
            self._put(f"start of {call.id}", call.cwd, _ECHO_SECONDS if call.id else 0)
            self._put("folder", folder, _DAY)

    def forget(self) -> None:
        """The shell is gone, and the next starts in the host's own folder."""
        self._put("folder", "", 0)

    def _get(self, topic: str) -> str:
        return os.fsdecode(bytes.fromhex(self.notebook.get(f"{self.shell}:{topic}") or ""))

    def _put(self, topic: str, folder: str, seconds: float) -> None:
        self.notebook.put(f"{self.shell}:{topic}", os.fsencode(folder).hex(), seconds)


def _folder_after(call: Call, outcome: Outcome) -> str:
    """It is "" where that cannot be told, as after `cd "$ROOT"`, so that the host's own folder is taken."""
    steps = parse(call.subject).steps
    if not any(step.usage.has("moves") for step in steps):
        return call.cwd
    # One more step would run where the line leaves the shell.
    longer = parse(f"{call.subject}\n:")
    way = longer.steps[-1].directory if longer.parsed else "?"
    results = read_outcome(call, outcome).steps
    for step, result in zip(steps, results, strict=False):
        if step.usage.has("moves") and way != ".":
            needed = None if step.requires is None else steps[step.requires]
            is_in_doubt = result == "unknown" and outcome.status == "failure" and needed and needed.role == "main"
            if result in ("failed", "never ran") or is_in_doubt or step.background or step.piped or step.reads_pipe:
                way = step.directory
                break
    if way == "?":
        return ""
    folder = os.path.normpath(os.path.join(call.cwd, os.path.expanduser(way)))
    return folder if os.path.isdir(folder) else call.cwd
