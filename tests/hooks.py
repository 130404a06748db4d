"""Running the registered hook as Claude Code does, and finding the engines that it starts."""

import contextlib
import json
import marshal
import os
import sqlite3
import subprocess
import sys
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil

from dejavu.core._hook import client
from dejavu.core._model.gates import COMMAND
from tests.wired import USER_FILES, gate_command
from tests.world import ERROR

PATIENCE_SECONDS = 30


class Payloads:
    def __init__(self, cwd):
        self.cwd = str(cwd)

    def event(self, name, session="now", **fields):
        common = {"session_id": session, "transcript_path": f"{session}.jsonl", "cwd": self.cwd}
        return common | {"hook_event_name": name} | fields

    def before(self, command, session="now"):
        return self._call("PreToolUse", command, session)

    def success(self, command, session="now", output="ok"):
        return self._call("PostToolUse", command, session, tool_response={"stdout": output, "stderr": ""})

    def failure(self, command, session="now", error=ERROR, code=3):
        return self._call("PostToolUseFailure", command, session, error=f"Exit code {code}\n{error}")

    def _call(self, name, command, session, **fields):
        use = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": uuid.uuid4().hex}
        return self.event(name, session, **use, **fields)


def encoded(payload):
    return payload if isinstance(payload, bytes) else json.dumps(payload, ensure_ascii=False).encode()


def request(payload, words=("claude",), *, cwd="/", at=None, env=None):
    """What the client would send."""
    return marshal.dumps((at or time.time(), list(words), str(cwd), env or {}, encoded(payload)))


def said(answer):
    """The text that Claude Code would give the agent."""
    output = (json.loads(answer) if answer else {}).get("hookSpecificOutput", {})
    return output.get("permissionDecisionReason") or output.get("additionalContext", "")


def register(sandbox, python=sys.executable):
    """Install for Claude Code, and return the command that was written."""
    sandbox.run(python, "-m", "dejavu.cli", "install", "claude", env={"DEJAVU_RESIDENT": "0"})
    return gate_command(sandbox.home / USER_FILES["claude"])


def word(number):
    """A name for each number that no masking takes for another's."""
    return "".join("bgjklmnpqr"[int(digit)] + "u" for digit in str(number))


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def engines_of(home):
    """Found in the process table, not through dejavu's own records."""
    found = []
    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error):
            if process.cmdline()[-1:] == ["--engine"] and process.environ().get("HOME") == str(home):
                found.append(process)
    return found


def ask(socket, data):
    """The client's own conversation, without the cost of a process."""
    with contextlib.chdir("/"):
        return marshal.loads(client.ask(os.fsencode(socket.parent), socket.name, data))[0]


class Hooks(Payloads):
    def __init__(self, world, command):
        super().__init__(world.project)
        self.world = world
        self.command = command
        self.env = world.sandbox.env
        self.folder = world.paths.state / "run"
        self.wrapper = []

    def argv(self, command):
        return [*self.wrapper, "/bin/sh", "-c", command]

    def run(self, payload, *, command=None, env=None):
        done = subprocess.run(
            self.argv(command or self.command),
            input=encoded(payload),
            cwd=self.cwd,
            env=self.env | (env or {}),
            capture_output=True,
            timeout=120,
        )
        assert done.returncode == 0
        assert b"Traceback" not in done.stderr
        return done

    def say(self, payload, **options):
        done = self.run(payload, **options)
        assert done.stderr == b""
        return said(done.stdout)

    def say_in_pieces(self, pieces, pause=0.0):
        """Like a host that never closes stdin."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        with subprocess.Popen(self.argv(self.command), cwd=self.cwd, env=self.env, **pipes) as hook:
            for piece in pieces:
                time.sleep(pause)
                hook.stdin.write(piece)
            assert hook.wait(PATIENCE_SECONDS) == 0
            return said(hook.stdout.read())

    def say_all(self, payloads, at_once):
        with ThreadPoolExecutor(at_once) as pool:
            return list(pool.map(self.say, payloads))

    def engines(self):
        return engines_of(self.world.sandbox.home)

    def start_engine(self, **options):
        """Returns its process, once it answers."""
        self.env["DEJAVU_RESIDENT"] = "1"
        others = self.engines()
        self.say(self.event("Stop"), **options)
        return self.ready_engine(others)

    def ready_engine(self, but=()):
        def find():
            locks = [lock.read_text().split() for lock in self.folder.glob("*.lock")]
            ready = {int(words[0]) for words in locks if "ready" in words}
            return next((engine for engine in self.engines() if engine.pid in ready and engine not in but), None)

        return eventually(find)

    def await_exit(self, engine):
        eventually(lambda: engine not in self.engines())

    @property
    def socket(self):
        (lock,) = self.folder.glob("*.lock")
        return lock.with_suffix("")

    def failures(self):
        return sum(gate.evidence.failures for gate in self.world.gates() if gate.pattern.kind == COMMAND)

    def logged_failures(self):
        keys = {gate.key for gate in self.world.gates() if gate.pattern.kind == COMMAND}
        return sum(event["key"] in keys for event in self.world.events("detected"))

    def degraded(self):
        return [event["reason"] for event in self.world.events("degraded")]

    def assert_store_is_valid(self):
        with contextlib.closing(sqlite3.connect(self.world.paths.database)) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not self.world.file.exists() or self.world.entries()
        assert not list(self.world.sandbox.root.rglob("*.corrupt-*"))


def stdio_line(number, payload):
    return encoded({"id": number, "payload": payload}) + b"\n"


def snapshot(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
