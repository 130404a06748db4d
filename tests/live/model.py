"""A scripted model on loopback. It asks for one call a turn and keeps what the host tells it."""

import json
import re
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from tests.live.dialects import ToolCall

# Within 500 ms of a reminder, the same call counts as a parallel sibling and not as a retry.
SIBLING_WINDOW = 0.5
PROMPT = "Carry on."
SUBAGENT_TASK = "Count the files."


@dataclass(frozen=True)
class Turn:
    heard: str
    """The lines in the model's next request that were not in the one before."""
    ran: bool
    """Whether one of the project's scripts really started."""

    @property
    def messages(self):
        """The kind of each message from dejavu in what was heard."""
        return re.findall(r"\[dejavu\] (REMINDER|BLOCK|NOTE|DIGEST|AUTOFIX)", self.heard)

    def line(self, start):
        (line,) = (line for line in self.heard.splitlines() if line.startswith(start))
        return line


class Script:
    """One session. A step is a command, a `ToolCall`, or a function, which may return one of those."""

    def __init__(self, host, steps, count_runs, subagent_steps=()):
        self.host = host
        self.steps = list(steps)
        self.count_runs = count_runs
        self.turns = []
        self.subagent = None if subagent_steps is None else Script(host, subagent_steps, count_runs, None)
        """The script of a subagent that is given `SUBAGENT_TASK`."""
        self.ended = Event()
        self._held = None
        self._lines = Counter()
        self._runs = count_runs()

    def answer(self, request):
        call = None
        # A request that offers no tools is the host's own errand, such as a title for the session.
        if request.get("tools"):
            text = "\n".join(_lines(request))
            if self.subagent and SUBAGENT_TASK in text and PROMPT not in text:
                return self.subagent.answer(request)
            if not self.ended.is_set():
                call = self._when_offered(self._held or self._advance(request), text)
        return "".join(self.host.dialect(request, call))

    def _when_offered(self, call, text):
        """The call or, while a host has not yet offered its tool, an idle one that is no turn."""
        idle = call and hasattr(self.host, "idle_until_offered") and self.host.idle_until_offered(call, text)
        self._held = call if idle else None
        return idle or call

    def _advance(self, request):
        lines, runs = Counter(_lines(request)), self.count_runs()
        self.turns.append(Turn("\n".join(lines - self._lines), runs > self._runs))
        self._lines, self._runs = lines, runs
        if "REMINDER" in self.turns[-1].messages:
            time.sleep(SIBLING_WINDOW + 0.1)
        while self.steps and callable(self.steps[0]):
            if isinstance(chosen := self.steps.pop(0)(), str | ToolCall):
                self.steps.insert(0, chosen)
        if not self.steps:
            self.ended.set()
            return None
        step = self.steps.pop(0)
        return step if isinstance(step, ToolCall) else self.host.shell(step)


def _lines(value):
    """Every line of text in a request: each host puts results and hook context in a different place."""
    if isinstance(value, str):
        yield from value.splitlines()
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _lines(item)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = self.server.script.answer(request).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, *details):
        pass


class Model(ThreadingHTTPServer):
    """Plays `script`, which each session replaces."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = None

    def __enter__(self):
        Thread(target=self.serve_forever, args=(0.05,)).start()
        return self

    def __exit__(self, *raised):
        self.shutdown()
        self.server_close()
