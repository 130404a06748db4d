"""What every host does: ask the hooks, really run the command, and report how it went."""

import itertools
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from tests.adapters import payload
from tests.wired import USER_FILES, hooks_in

_ids = itertools.count()


@dataclass
class Turn:
    """What the model was told about one call."""

    denial: str = ""
    note: str = ""
    rewrite: dict | None = None
    """The arguments that the host was given in place of the call's own."""
    aside: str = ""
    """What the person was shown."""


class Agent:
    """A host in one folder. With `copies=2` dejavu is registered twice; `prefix` comes before each payload."""

    name = ""
    accepts_silence = True
    background = None
    """The arguments with which its shell tool starts a command in the background, if it has any."""

    def __init__(self, machine, folder, *, env=None, copies=1, prefix=b""):
        self.machine = machine
        self.folder = folder
        self.env = machine.env | (env or {})
        self.copies = copies
        self.prefix = prefix
        self.session = ""
        self.id = ""
        self.subagent = ""
        """The id of the subagent that makes the next calls, if one does."""

    def new_session(self):
        """Returns the digest."""
        self.session = f"session-{next(_ids)}"
        return self.start()

    def new_subagent(self):
        """Returns its id."""
        self.subagent = ""
        self.start_subagent()
        return self.id

    def next_call(self):
        self.id = f"call-{next(_ids)}"

    def run(self, command, **arguments):
        self.next_call()
        turn = self.before(command, **arguments)
        if turn.denial:
            return turn
        if turn.rewrite:
            command = turn.rewrite["command"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(["bash", "-c", command], cwd=self.folder, env=self.env, encoding="utf-8", **pipes)
        return replace(turn, note=turn.note + self.after(command, done.returncode, done.stdout))

    def call_mcp(self, server, tool, arguments, error=""):
        """Returns what the model was told."""
        self.next_call()
        return self.mcp_ended(server, tool, arguments, error)

    def fetch(self, url, status):
        """Returns what the model was told."""
        self.next_call()
        return self.fetched(url, status)

    def write(self, name):
        self.next_call()
        (self.folder / name).write_text("new")
        self.edited(str(self.folder / name))

    def dejavu(self, *words):
        """What the host's own dejavu command prints in this folder."""
        return self.machine.run(self.machine.scripts / f"dejavu-{self.name}", *words, cwd=self.folder).stdout

    def close(self):
        """A host that runs a command for each event has nothing to end."""

    def payload(self, name, **changes):
        own = {"agent_id": self.subagent} if self.subagent else {}
        return payload(self.name, name) | {"session_id": self.session, "cwd": str(self.folder)} | own | changes

    def ask(self, event, sent, tool=""):
        """The denial that every registration gave, or else the notes of all."""
        turn = self.decide(event, sent, tool)
        assert turn.rewrite is None
        return turn.denial or turn.note

    def decide(self, event, sent, tool=""):
        """The answers of all registrations as one turn."""
        answers = [self._turn(event, *lines) for lines in self._answers(event, sent, tool)]
        assert len({answer.denial for answer in answers}) == 1
        return replace(answers[0], note="".join(answer.note for answer in answers))

    def _turn(self, event, *lines):
        aside, answer = self.take_aside(*lines)
        return replace(self.understand(event, answer) if answer else Turn(), aside=aside)

    def take_aside(self, answer):
        return answer.pop("systemMessage", ""), answer

    def _answers(self, event, sent, tool):
        [entry] = hooks_in(self.machine.home / USER_FILES[self.name])[event]
        assert re.fullmatch(entry.get("matcher", ".*"), tool), f"{event} is not registered for {tool}"
        [handler] = entry.get("hooks", [entry])
        data = self.prefix + json.dumps(sent, ensure_ascii=False).encode()
        with ThreadPoolExecutor() as pool:
            return list(pool.map(self._hook, [handler.get("bash") or handler["command"]] * self.copies, [data] * 2))

    def _hook(self, command, data):
        words = ["/bin/sh", "-c", command]
        done = subprocess.run(words, input=data, cwd=self.folder, env=self.env, capture_output=True, timeout=30)
        assert (done.returncode, done.stderr) == (0, b"")
        assert done.stdout or self.accepts_silence
        return [json.loads(line) for line in done.stdout.decode("ascii").splitlines() or ["{}"]]


def fields(answer, *names, **fixed):
    """The values of `names`, in an answer that has the `fixed` ones and nothing else."""
    assert answer == {name: answer.get(name) for name in names} | fixed
    return [answer[name] for name in names]
