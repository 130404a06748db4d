"""A user's machine: a throwaway home, the real hosts, and a project whose scripts leave proof that they ran."""

import json
import os
import shutil
import sys
import time
from pathlib import Path

from tests.live.model import PROMPT, Script
from tests.sandbox import Sandbox

# `nox -s live` puts these in the virtual environment that runs the tests.
HOST_PROGRAMS = Path(sys.prefix, "node_modules", ".bin")
WHEELHOUSE = Path(sys.prefix, "wheelhouse")


def wait_until(condition, seconds):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, f"Still not so after {seconds} s: {condition.__name__}"
        time.sleep(0.2)


class Machine(Sandbox):
    def __init__(self, root, model, cache, template):
        super().__init__(root, scripts=root / "environment" / "bin")
        self.model = model
        self._template = template
        self.tools = root / "tools"
        self.tools.mkdir()
        (self.tools / "node").symlink_to(shutil.which("node"))
        (self.tools / "python3").symlink_to(Path(sys.executable).resolve())
        (root / "tmp").mkdir()
        del self.env["DEJAVU_RESIDENT"]
        self.env |= {
            "PATH": f"{self.tools}:{self.env['PATH']}",
            "SHELL": "/bin/bash",
            "TMPDIR": str(root / "tmp"),
            # Hosts unpack themselves there, which takes seconds.
            "XDG_CACHE_HOME": str(cache),
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(WHEELHOUSE),
        }
        self._runs = root / "runs"
        self._runs.touch()

    def write(self, path, text):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)

    def merge(self, name, settings):
        """Add top-level keys to a JSON file in the home folder."""
        path = self.home / name
        self.write(path, json.dumps((json.loads(path.read_text()) if path.exists() else {}) | settings))

    def add_script(self, name, body):
        """A program in the project. `Turn.ran` says whether it was started."""
        self._add_executable(self.project / name, body)

    def add_program(self, name, body):
        """The same on PATH."""
        self._add_executable(self.tools / name, body)

    def _add_executable(self, path, body):
        self.write(path, f"#!/bin/sh\nprintf . >> '{self._runs}'\n{body}\n")
        path.chmod(0o755)

    def count_runs(self):
        return self._runs.stat().st_size

    def remove_programs(self, *names):
        """Take them off PATH, whether or not this system has them."""
        system = self.root / "system"
        system.mkdir()
        programs = {path.name: path for folder in os.defpath.split(":") for path in Path(folder).iterdir()}
        for name in programs.keys() - set(names):
            (system / name).symlink_to(programs[name])
        self.env["PATH"] = f"{self.tools}:{system}"

    def add_host(self, host):
        env, files = host.settings(self.model.url)
        self.env |= env
        for name, text in files.items():
            self.write(self.home / name, text)

    def add_dejavu(self):
        """An environment of dejavu's own, as a user has, with no host wired yet."""
        shutil.copytree(self._template, self.scripts.parent, symlinks=True, copy_function=os.link)

    def wire(self, *hosts):
        self.run(self.scripts / "dejavu-install", *(host.name for host in hosts))

    def stop_engine(self):
        def no_process_is_left():
            # An engine that is only just starting is not there to be stopped yet, hence the repeats.
            if (self.scripts / "dejavu").exists():
                self.dejavu("engine", "stop")
            return str(self.scripts) not in self.run("ps", "-A", "-ww", "-o", "args").stdout

        wait_until(no_process_is_left, seconds=30)

    def start(self, host, *words):
        program = HOST_PROGRAMS / getattr(host, "program", host.name)
        assert program.exists(), f"There is no {program}. Run these tests with `nox -s live`."
        return self.run(program, *words)

    def session(self, host, *steps, prompt=PROMPT, flags=None, subagent=()):
        """Run the host once. Returns the turn that opens the session, then one for each call."""
        self.model.script = script = Script(host, steps, self.count_runs, subagent)
        done = self.start(host, *(flags or host.headless), prompt)
        assert script.ended.is_set(), done.stdout + done.stderr
        return script.turns
