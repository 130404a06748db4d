"""What one hook run leaves in the notebook for a later one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from dejavu.core._model.calls import Call
from dejavu.core.hosts._events import After, Notebook, SessionStarted
from dejavu.core.hosts._history import read_json_lines
from dejavu.core.hosts._payloads import Payload

_DAY = 86_400
_CATCH_UP_BYTES = 2 << 20


@dataclass(frozen=True, slots=True)
class Continuity:
    """The loose ends of one session."""

    notebook: Notebook
    session: str

    def job_started(self, job: str, call: Call) -> None:
        """A command went to the background. Its end will be reported under `job`, without the command."""
        self.leave(f"job:{job}", f"{call.id or ''}\n{call.cwd}\n")
        # In hex, which the notebook encrypts whole: its secrets have yet to be taken out of the job's output.
        self.leave(f"command:{job}", call.subject.encode(errors="replace").hex())
        if call.shell:
            self.leave(f"shell:{job}", call.shell)
        if call.agent:
            self.leave(f"agent:{job}", call.agent)

    def job_ended(self, job: str) -> list[Call]:
        """The call that started `job`, the first time that it is asked for."""
        match self.take(f"job:{job}").split("\n", 2):
            case [id, cwd, command]:
                # Format 1 kept the command in the job's own note.
                command = command or bytes.fromhex(self.take(f"command:{job}")).decode()
                shell, agent = self.take(f"shell:{job}"), self.take(f"agent:{job}")
                return [Call("bash", command, self.session, cwd, id or None, shell=shell, agent=agent)]
        return []

    def leave(self, topic: str, value: str) -> None:
        """Keep `value` for a day, or until it is taken."""
        self.notebook.put(self._name(topic), value, _DAY)

    def take(self, topic: str) -> str:
        """What was left under `topic` and has not been taken yet, or ""."""
        if value := self.notebook.get(self._name(topic)):
            self.notebook.put(self._name(topic), "", 0)
        return value or ""

    def catch_up(
        self, transcript: Path, markers: Sequence[bytes], calls_in: Callable[[Payload], Iterable[After]]
    ) -> list[After]:
        """What `calls_in` finds in the JSON lines that a transcript has gained since the last look.

        This is for outcomes that a host records and tells no hook of.
        """
        topic = f"read:{transcript}"
        position = int(self.notebook.get(self._name(topic)) or 0)
        try:
            size = transcript.stat().st_size
            if size == position:
                return []
            self.leave(topic, str(size))
            start = max(position if position < size else 0, size - _CATCH_UP_BYTES)
            found = read_json_lines(transcript, markers, calls_in, start)
            return [event for event in found if isinstance(event, After)]
        except (OSError, ValueError):
            return []

    def compacting(self) -> None:
        """The context is being compacted, at an event whose answer cannot carry the digest."""
        self.leave("restart", "compact")

    def restarted(self, cwd: str) -> list[SessionStarted]:
        """The start that is owed since `compacting`, if any."""
        return [SessionStarted(self.root(), cwd, reason)] if (reason := self.take("restart")) else []

    def root(self, parent: str | None = None) -> str:
        """The session that a person started, for a subagent of any depth. Its `parent` need be given only once."""
        if known := self.notebook.get(self._name("root")):
            return known
        if not parent:
            return self.session
        root = Continuity(self.notebook, parent).root()
        self.notebook.put(self._name("root"), root, 30 * _DAY)
        return root

    def _name(self, topic: str) -> str:
        return f"{self.session}:{topic}"
