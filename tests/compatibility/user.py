"""Somebody who uses dejavu through its hooks, its commands and its library, and keeps what each answered."""

import json
import re
import shutil
import sysconfig
from pathlib import Path

import psutil

from tests.adapters import HOSTS
from tests.hooks import Payloads, eventually, said
from tests.wired import PROJECT_FILES, SHELL_HOSTS, USER_FILES, gate_command, put

PROGRAMS = Path(__file__).with_name("programs")
NO_PYTHON = "bash: python: command not found"
OWN_SETTINGS = '{\n    "model": "opus"\n}\n'
REPORTS = (
    "status",
    "gates",
    "gates --all",
    "show KEY",
    "log --limit 1000",
    "log KEY --type corrected",
    "explain python --session now",
    "share --dry-run",
    "doctor",
    "report",
    "propose",
    "learn --dry-run --host claude --since 2020-01-01",
    "replay ../trace.jsonl",
    "engine status",
)
LATER_REPORTS = ("recipes --all", "rule list", "trust", "autofix", "digest")
"""Those that the first release did not have."""


class User:
    def __init__(self, sandbox, old_source):
        self.sandbox, self.old_source = sandbox, old_source
        self.payloads = Payloads(sandbox.project)
        self.keys, self.hook_commands, self.before = {}, {}, {}
        # The hooks must find no `python`, which is what one of the gates is about.
        (tools := sandbox.root / "tools").mkdir()
        for name in ("git", "sh", "cat"):
            (tools / name).symlink_to(shutil.which(name))
        sandbox.env |= {"PATH": str(tools), "DEJAVU_RESIDENT": "1"}
        self.has_rules = (old_source / "docs/rules.md").exists()
        self.reports = REPORTS + (LATER_REPORTS if self.has_rules else ())

    def use_the_old_release(self):
        self._install_hooks()
        self._learn_and_steer()
        self._write_history()
        self.say(self.payloads.before("./release now", "blocked"))
        self.fail("./release now", "blocked")
        self.before["json"] = {line: self.json_of(line) for line in self.reports}
        self.before["hooks"] = {name: self.denial_by(name, "before") for name in self.hook_commands}
        self.before["surface"] = self.program("surface.py")
        self.before["library"] = self.program("library.py", self.sandbox.repository("library-before"))
        assert "BLOCK" in self.say(self.payloads.before("./release now", "blocked"))
        eventually(lambda: self.sandbox.dejavu_json("engine", "status")["answering"])
        self.old_engine = psutil.Process(self.json_of("engine status")["pid"])

    def hook(self, name, payload):
        done = self.sandbox.run("/bin/sh", "-c", self.hook_commands[name], stdin=json.dumps(payload))
        assert done.stderr == ""
        return done.stdout

    def say(self, payload):
        return said(self.hook("claude", payload))

    def fail(self, command, session, error=None, code=3):
        return self.say(self.payloads.failure(command, session, error or f"error: {command} is refused", code))

    def promote(self, command, *error):
        for session in ("one", "one", "two"):
            self.fail(command, session, *error)
        self.keys[command] = next(
            gate["key"] for gate in self.gates() if gate["pattern"] in (command, *command.split())
        )
        return self.keys[command]

    def gates(self):
        return self.sandbox.dejavu_json("gates")

    def denial_by(self, name, moment):
        """A registered command's answer to its host's payload for a gated call, in a new session."""
        payload = json.dumps(self.probes[name.split()[0]]).replace("SESSION", f"{name}-{moment}")
        return json.loads(self.hook(name, json.loads(payload)))

    def json_of(self, line):
        words = line.replace("KEY", self.keys["./ship prod"]).split()
        done = self.sandbox.dejavu(*words, "--json", check=False)
        assert done.stdout, done.stderr
        return json.loads(done.stdout)

    def program(self, name, *words):
        return json.loads(self.sandbox.run(self.sandbox.scripts / "python", "-I", PROGRAMS / name, *words).stdout)

    def _install_hooks(self):
        sandbox = self.sandbox
        put(sandbox.home / ".claude/settings.json", OWN_SETTINGS)
        self._add_the_example_host()
        sandbox.dejavu("install", *HOSTS, "acme", check=False)
        for host in SHELL_HOSTS:
            self.hook_commands[host] = gate_command(sandbox.home / USER_FILES[host])
        other = sandbox.repository("wired-by-itself")
        sandbox.dejavu("install", "cursor", "--project", cwd=other, check=False)
        self.hook_commands["cursor --project"] = gate_command(other / PROJECT_FILES["cursor"])
        for host in ("opencode", "acme"):
            self.hook_commands[host] = self.hook_commands["claude"].replace("hook.py claude", f"hook.py {host}")
        self.probes = self.program("probes.py", "./ship prod", *HOSTS, "acme")

    def _add_the_example_host(self):
        """A third party's package, as that release's manual told them to write it."""
        page = (self.old_source / "docs/adding-a-host.md").read_text("utf-8")
        packages = Path(sysconfig.get_path("purelib", vars={"base": str(self.sandbox.scripts.parent)}))
        put(packages / "dejavu_acme.py", re.search(r"```python\n(.*?)```", page, re.DOTALL)[1])
        put(packages / "dejavu_acme-1.dist-info/METADATA", "Name: dejavu-acme\nVersion: 1\n")
        put(packages / "dejavu_acme-1.dist-info/entry_points.txt", "[dejavu.hosts]\nacme = dejavu_acme:HOST\n")

    def _learn_and_steer(self):
        dejavu = self.sandbox.dejavu
        put(self.sandbox.home / ".config/dejavu/config.toml", "taught_reminders = 1000\n")
        self.promote("python a.py", NO_PYTHON, 127)
        self.say(self.payloads.success("python3 a.py", "two"))
        self.promote("./rollout web")
        self.say(self.payloads.success("AWS_PROFILE=prod ./rollout web", "two"))
        self.promote("./release now")
        dejavu("correct", self.promote("./ship prod"), "Use the release job.", "--user")
        dejavu("correct", self.promote("./sign build"), "Run ./unlock first.", "--agent")
        dejavu("disable", self.promote("./notify all"))
        if self.has_rules:
            self._teach_and_trust()
        dejavu("share")
        self.sandbox.run("git", "add", ".")
        self.sandbox.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Share")

    def _teach_and_trust(self):
        dejavu = self.sandbox.dejavu
        for session in ("one", "two", "three"):
            self.fail("pytest -q", session, "bash: pytest: command not found", 127)
            self.say(self.payloads.success("uv run pytest -q", session, "3 passed in 0.1s"))
        dejavu("autofix", "on")
        dejavu("correct", self.sandbox.dejavu_json("recipes")[0]["key"], "Run it before each commit.", "--user")
        dejavu("rule", "add", "git push --force", "--global", "--say", "Ask first.")
        put(self.sandbox.project / ".dejavu/rules.toml", '[[rule]]\nwhen = "npm install"\nuse = "pnpm add"\n')
        dejavu("trust", "--yes")

    def _write_history(self):
        root = self.sandbox.root
        call = {"project": "p", "tool": "bash", "command": "ship it", "failed": True, "exit": 3, "output": "error: no"}
        calls = [call | {"ts": f"2026-01-01T00:0{n}:00Z", "session": str(n)} for n in range(5)]
        put(root / "trace.jsonl", "".join(json.dumps(each) + "\n" for each in calls))
        transcript = (self.old_source / "tests/claude/transcript.jsonl").read_text("utf-8")
        elsewhere = str(self.sandbox.repository("elsewhere"))
        put(self.sandbox.home / ".claude/projects/p/s.jsonl", transcript.replace("/home/dev/project", elsewhere))
