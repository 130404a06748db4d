"""A scripted model on loopback. It asks for one shell command a turn and keeps what the host tells it."""

import json
import re
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

# Within 500 ms of a reminder, the same call counts as a parallel sibling and not as a retry.
SIBLING_WINDOW = 0.5


@dataclass(frozen=True)
class Turn:
    heard: str
    """The lines in the model's next request that were not in the one before."""
    ran: bool
    """Whether one of the project's scripts really started."""

    @property
    def messages(self):
        """The kind of each message from dejavu in what was heard."""
        return re.findall(r"\[dejavu\] (REMINDER|BLOCK|NOTE|DIGEST)", self.heard)

    def line(self, start):
        (line,) = (line for line in self.heard.splitlines() if line.startswith(start))
        return line


class Script:
    """One session. A step is a command, or a function to call between two commands."""

    def __init__(self, host, steps, count_runs):
        self.host = host
        self.steps = list(steps)
        self.count_runs = count_runs
        self.turns = []
        self.finished = False
        self._lines = Counter()
        self._runs = count_runs()

    def answer(self, request):
        # A request that offers no tools is the host's own errand, such as a title for the session.
        call = self._advance(request) if request.get("tools") and not self.finished else None
        return "".join(self.host.dialect(request, call))

    def _advance(self, request):
        lines, runs = Counter(_lines(request)), self.count_runs()
        self.turns.append(Turn("\n".join(lines - self._lines), runs > self._runs))
        self._lines, self._runs = lines, runs
        if "REMINDER" in self.turns[-1].messages:
            time.sleep(SIBLING_WINDOW + 0.1)
        while self.steps and callable(self.steps[0]):
            self.steps.pop(0)()
        self.finished = not self.steps
        return None if self.finished else self.host.shell(self.steps.pop(0))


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
