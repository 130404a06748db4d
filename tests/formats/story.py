"""What one user does with a release, to fill a fixture. It uses only public names, so every release can run it."""

import contextlib
import hashlib
import io
import itertools
import json
import subprocess
import sys
from pathlib import Path
from unittest import mock

from dejavu.cli import main as command_line
from dejavu.core import Call, Engine, Outcome

DAY = 86_400
FROZEN = "error: the release channel is frozen"


def fingerprint(*parts):
    return hashlib.sha256("\0".join(parts).encode()).hexdigest()[:12]


class User:
    def __init__(self, root):
        self.root = root
        self.now = 1_790_000_000.0
        self.ids = itertools.count()
        self.shop, self.blog, self.team = map(self.repository, ("shop", "blog", "team"))
        self.plain_folder = root / "plain"
        self.plain_folder.mkdir()
        self.projects = (self.shop, self.blog, self.team, self.plain_folder)
        self.cwd = self.shop
        self.engine = Engine()

    def repository(self, name):
        subprocess.run(["git", "init", "-q", str(self.root / name)], check=True)
        return self.root / name

    def call(self, subject, session, tool="bash"):
        self.now += 1
        return Call(tool, subject, session, str(self.cwd), f"call-{next(self.ids)}")

    def attempt(self, subject, session):
        return self.engine.before(self.call(subject, session))

    def fail(self, subject, session, error=FROZEN, code=3, tool="bash"):
        return self.engine.after(self.call(subject, session, tool), Outcome("failure", error, code))

    def succeed(self, subject, session, tool="bash", output=""):
        self.engine.after(self.call(subject, session, tool), Outcome("success", output, 0))

    def edit(self, session):
        self.succeed(str(self.cwd / "notes.txt"), session, "edit")

    def promote(self, subject, error=None, code=3):
        error = error or f"error: {subject} is refused"
        for session in ("one", "one", "two"):
            self.fail(subject, session, error, code)
        return json.loads(self.dejavu("log", "--type", "promoted", "--json"))[-1]["key"]

    def dejavu(self, *words):
        printed = io.StringIO()
        with contextlib.chdir(self.cwd), mock.patch.object(sys, "argv", ["dejavu", *words]):
            try:
                with contextlib.redirect_stdout(printed):
                    command_line()
            except SystemExit as end:
                if end.code:
                    raise
        return printed.getvalue()


def retire_gates(user):
    user.dejavu("correct", user.promote("./archive old"), "Archives are made by the nightly job.", "--user")
    user.now += 61 * DAY
    user.engine.session_started("one", str(user.cwd))
    user.promote("./migrate up")
    for _ in range(3):
        user.succeed("./migrate up", "three")
    user.promote("./seed all")
    for number in range(5):
        user.attempt("./seed all", f"heeding-{number}")
    user.promote("./warm cache")
    for session in ("four", "five", "six"):
        user.attempt("./warm cache", session)
        user.fail("./warm cache", session, "error: ./warm cache is refused")
    user.dejavu("disable", user.promote("./notify all"))


def write_corrections(user):
    for project, session in ((user.shop, "one"), (user.blog, "two"), (user.shop, "two")):
        user.cwd = project
        user.fail("python a.py", session, "bash: python: command not found", 127)
    user.succeed("python3 a.py", "two")
    user.promote("./rollout web")
    user.succeed("AWS_PROFILE=prod ./rollout web", "two")
    user.dejavu("correct", user.promote("./ship prod"), "Déployez par le pipeline.", "--user")
    user.dejavu("correct", user.promote("./sign build"), "Run ./unlock first.", "--agent")
    key = user.promote("./tag release")
    file = user.shop / ".dejavu/gates.json"
    document = json.loads(file.read_bytes())
    next(entry for entry in document["gates"] if entry["key"] == key).update(status="reminding", ticket="OPS-7")
    file.write_text(json.dumps(document | {"owner": "release team"}, indent=2))


def gather_evidence(user):
    user.promote("git push --now", "error: unknown option `now'", 129)
    user.promote("cat conf/app.ini", "cat: conf/app.ini: No such file or directory", 1)
    user.promote("pytest -q", "INTERNALERROR> RuntimeError: locked")
    user.fail("./fetch 12345", "one", "error: job 12345 is locked")
    user.fail("source env.sh && chmod +x pack && protoc a.proto", "one", "bash: protoc: command not found", 127)
    user.fail("cd api && ./serve", "one", "bash: cd: api: No such file or directory", 1)
    user.fail("terraform apply", "one", "Error: no configuration file found in the current directory")
    user.fail(str(user.cwd / "docs/gone.md"), "one", "File does not exist.", None, "read")
    user.promote("./upload --channel stable website.tar.gz", "error: the bucket is sealed")
    user.fail("./upload --channel stable handbook.tar.gz", "two", "error: the bucket is sealed")
    user.fail("./render site", "one", "error: a template is broken")
    user.edit("one")
    user.succeed("./render site", "one")
    user.fail("./index docs", "one", "error: the index is busy")
    user.fail("./index docs", "one", "error: the disk is full")
    user.promote("./purge cdn")
    user.attempt("./purge cdn # dejavu:proceed", "seven")
    user.succeed("./purge cdn # dejavu:proceed", "seven")


def share_gates(user):
    """A teammate's entries that were left alone, failed here and were enforced, and one of the user's own."""
    user.cwd = user.team
    entries = []
    for text in ("./deploy staging", "./deploy canary", "./deploy docs"):
        fields = {"key": fingerprint("command", "bash", text), "kind": "command", "tool": "bash", "pattern": text}
        entries.append(fields | {"status": "blocking", "correction": f"Ask the bot to run {text}."})
    (user.team / ".dejavu").mkdir()
    (user.team / ".dejavu/gates.json").write_text(json.dumps({"format": 1, "gates": entries}))
    user.fail("./deploy canary", "one", "error: the canary is asleep")
    user.dejavu("enforce", entries[2]["key"])
    user.dejavu("correct", user.promote("./backup db"), "Use the snapshot job.", "--user")
    user.dejavu("share")
    user.cwd = user.shop


def install_and_learn(user):
    home = user.root / "home"
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_text('{\n    "model": "opus"\n}\n')
    (home / ".gemini").mkdir()
    user.dejavu("install", "claude", "gemini")
    history = (Path(__file__).parents[1] / "claude/transcript.jsonl").read_text("utf-8")
    (transcript := home / ".claude/projects/blog/session.jsonl").parent.mkdir(parents=True)
    transcript.write_text(history.replace("/home/dev/project", str(user.blog)), "utf-8")
    user.dejavu("learn")
    transcript.unlink()


def leave_sessions_open(user):
    user.cwd = user.plain_folder
    user.fail("./compile app", "fixing", "error: no compiler for widgets")
    user.succeed("pip install widgets", "fixing")
    user.edit("fixing")
    for _ in range(2):
        user.fail("./link app", "fixing", "error: no linker for widgets")
    user.cwd = user.shop
    user.promote("./release now", FROZEN)
    user.attempt("./release now", "retrying")
    user.edit("retrying")
    user.fail("./release now", "retrying")
    user.attempt("./release now", "reminded")
    user.attempt("./release now", "blocked")
    user.fail("./release now", "blocked")
    user.attempt("./release now", "blocked")


STORY = (retire_gates, write_corrections, gather_evidence, share_gates, leave_sessions_open)
