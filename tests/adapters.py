"""Driving one host's adapter and history reader in-process, on payloads captured from the host."""

import contextlib
import json
import sqlite3
import time
from pathlib import Path

from dejavu.core import Decision
from dejavu.core._store import Store
from dejavu.core.hosts import After, Before, HookContext, Prompted, SessionEnded, SessionStarted, Skipped
from dejavu.core.hosts._host import load_host

HOSTS = ("claude", "codex", "copilot", "crush", "cursor", "gemini", "opencode")
PROJECT = "/home/dev/project"
DENIAL = Decision("deny", "[dejavu] REMINDER")
NOTE = Decision("note", "[dejavu] NOTE")
REWRITE = Decision("rewrite", "[dejavu] AUTOFIX", command="python3 app.py")

_TESTS = Path(__file__).parent
_HISTORIES = {
    "claude": ("transcript.jsonl", ".claude/projects/-project/{}.jsonl"),
    "codex": ("transcript.jsonl", ".codex/sessions/2026/12/25/rollout-{}.jsonl"),
    "copilot": ("transcript.jsonl", ".copilot/session-state/{}/events.jsonl"),
    "crush": ("history.sql", "data/{}/crush.db"),
    "gemini": ("history.jsonl", ".gemini/tmp/project/chats/session-{}.jsonl"),
    "opencode": ("history.sql", ".local/share/opencode/opencode-{}.db"),
}


class Adapter:
    def __init__(self, name, env=None):
        self.host = load_host(name)
        self.env = env or {}
        self._notebook = Store.in_memory().notebook(time.time)

    def payload(self, name, **changes):
        return payload(self.host.name, name) | changes

    def read(self, payload, *args):
        return list(self.host.read(payload, self._context(args)))

    def send(self, name, *args, **changes):
        return self.read(self.payload(name, **changes), *args)

    def answer(self, name, decision, *args, **changes):
        return self.host.answer(self.payload(name, **changes), self._context(args), decision)

    def _context(self, args):
        return HookContext(args, PROJECT, self.env, self._notebook)


def payload_names(host):
    return sorted(path.stem for path in (_TESTS / host / "payloads").iterdir())


def payload(host, name):
    return json.loads((_TESTS / host / "payloads" / f"{name}.json").read_bytes())


def gist(events):
    """Events in a few words each, such as `bash failure 127`."""
    return [_gist(event) for event in events]


def _gist(event):
    match event:
        case Before(call):
            return f"before {call.subject}"
        case After(call, outcome):
            code = "" if outcome.exit_code is None else f" {outcome.exit_code}"
            return f"{call.tool} {outcome.status}{code}{' timed out' * outcome.timed_out}"
        case SessionStarted():
            return f"start {event.reason}"
        case Prompted():
            return f"prompt {event.text}"
        case SessionEnded():
            return "end"
        case Skipped(reason, where):
            return f"{where} {reason}"


def sample_history(host):
    return (_TESTS / host / _HISTORIES[host][0]).read_text(encoding="utf-8")


def write_history(host, home, text=None, *, name="a", project=PROJECT):
    """Put a session, by default the captured one, where the host keeps it."""
    text = (sample_history(host) if text is None else text).replace(PROJECT, str(project))
    path = home / _HISTORIES[host][1].format(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".db":
        run_sql(path, f"PRAGMA journal_mode = WAL; BEGIN; {text}; COMMIT")
    else:
        path.write_bytes(text.encode())
    if host == "gemini":
        (path.parents[1] / ".project_root").write_text(str(project))
    if host == "crush":
        listing = home / ".local/share/crush/projects.json"
        listing.parent.mkdir(parents=True, exist_ok=True)
        listing.write_text(json.dumps({"projects": [{"path": str(project), "data_dir": str(path.parent)}]}))
    return path


def run_sql(path, script):
    with contextlib.closing(sqlite3.connect(path)) as database:
        database.executescript(script)


def read_history(host, home, **env):
    transcripts = load_host(host).history({"HOME": str(home), "USERPROFILE": str(home), **env})
    return [entry for transcript in transcripts for entry in transcript.read(transcript.path)]


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)
