"""Write this folder's fixture: all that one user of release 56b6be6 can have on disk.

    PYTHON_WITH_56B6BE6 -I tests/formats/whole_1/write.py

It imports that release's private modules to move the clock, so no later release can run it. It fails unless every
table, phase, author and stored field is in the fixture. `@ROOT@` and its like stand for what depends on the machine.
"""

import contextlib
import dataclasses
import io
import itertools
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import typing
from pathlib import Path
from unittest import mock

from dejavu.cli import main as command_line
from dejavu.core import Call, Engine, Outcome
from dejavu.core._lifecycle import model
from dejavu.core._store.sessions import Miss

HERE = Path(__file__).parent
DAY = 86_400
FROZEN = "error: the release channel is frozen"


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

    def succeed(self, subject, session, tool="bash"):
        self.engine.after(self.call(subject, session, tool), Outcome("success", "", 0))

    def edit(self, session):
        self.succeed(str(self.cwd / "notes.txt"), session, "edit")

    def promote(self, subject, error=None, code=3):
        error = error or f"error: {subject} is refused"
        return [self.fail(subject, session, error, code) for session in ("one", "one", "two")][-1].key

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
        fields = {"key": model.fingerprint("command", "bash", text), "kind": "command", "tool": "bash", "pattern": text}
        entries.append(fields | {"status": "blocking", "correction": f"Ask the bot to run {text}."})
    (user.team / ".dejavu").mkdir()
    (user.team / ".dejavu/gates.json").write_text(json.dumps({"format": 1, "gates": entries}))
    user.fail("./deploy canary", "one", "error: the canary is asleep")
    user.dejavu("enforce", entries[2]["key"])
    user.dejavu("correct", user.promote("./backup db"), "Use the snapshot job.", "--user")
    user.dejavu("share")
    user.cwd = user.shop


def install_and_learn(user, home):
    (home / ".claude").mkdir()
    (home / ".claude/settings.json").write_text('{\n    "model": "opus"\n}\n')
    (home / ".gemini").mkdir()
    user.dejavu("install", "claude", "gemini")
    history = (HERE.parents[1] / "claude/transcript.jsonl").read_text("utf-8")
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


def fields_of(kind, prefix=""):
    for field in dataclasses.fields(kind):
        inner = next(iter(typing.get_args(field.type)), field.type)
        yield prefix + field.name
        if dataclasses.is_dataclass(inner):
            yield from fields_of(inner, f"{prefix}{field.name}.")


def fields_in(value, prefix=""):
    if isinstance(value, list):
        for item in value:
            yield from fields_in(item, prefix)
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield prefix + name
            yield from fields_in(inner, f"{prefix}{name}.")


def check_complete(database):
    def column(query):
        return [value for (value,) in database.execute(query)]

    gates = list(map(json.loads, column("SELECT data FROM gates")))
    trails = list(map(json.loads, column("SELECT data FROM trails")))
    tables = column("SELECT name FROM sqlite_master WHERE type = 'table'")
    missing = {
        *(table for table in tables if not column(f"SELECT 1 FROM {table}")),
        *set(fields_of(model.Gate)) - set(fields_in(gates)),
        *set(fields_of(Miss)) - set(fields_in(trails)),
        *set(typing.get_args(model.Phase)) - {gate.get("phase", "gathering") for gate in gates},
        *set(model.AUTHORS) - {gate["correction"].get("author", "default") for gate in gates},
        *{"reminded", "retrying", "blocked"} - set(column("SELECT stage FROM chains")),
    }
    assert not missing, missing


def save(user, home, expected):
    database = sqlite3.connect(":memory:")
    with contextlib.closing(sqlite3.connect(home / "dejavu/state/state.db")) as stored:
        stored.backup(database)
    check_complete(database)
    # Paths are stored as bytes, which a dump would spell in hexadecimal.
    database.execute("UPDATE scopes SET root = CAST(root AS TEXT), file = CAST(file AS TEXT)")
    database.execute("UPDATE scopes SET stamp = '@STAMP@' WHERE stamp LIKE '%:%'")
    as_bytes = "UPDATE scopes SET root = CAST(root AS BLOB), file = CAST(file AS BLOB);"
    dump = "\n".join([*database.iterdump(), as_bytes, "PRAGMA user_version = 1;"])
    files = {
        path.relative_to(user.root).as_posix(): path.read_text("utf-8")
        for path in sorted(user.root.rglob("*"))
        if path.is_file() and ".git" not in path.parts and not path.name.startswith("state.db")
    }
    names = {str(user.root): "@ROOT@", sys.prefix: "@PREFIX@"}
    names |= {model.fingerprint(str(root)): f"@ID:{root.name}@" for root in user.projects}
    documents = {"files.json": files, "expected.json": expected}
    texts = {name: json.dumps(document, indent=1, ensure_ascii=False) for name, document in documents.items()}
    for name, text in (texts | {"state.sql": dump}).items():
        for value, placeholder in names.items():
            text = text.replace(value, placeholder)
        (HERE / name).write_text(text + "\n", "utf-8")


def main():
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder).resolve()
        (home := root / "home").mkdir()
        os.environ.clear()
        os.environ.update(HOME=str(home), DEJAVU_HOME=str(home / "dejavu"), DEJAVU_RESIDENT="0", PATH=str(root))
        with mock.patch.dict(os.environ, PATH=os.defpath):
            user = User(root)
        with mock.patch("time.time", side_effect=lambda: user.now):
            for step in (retire_gates, write_corrections, gather_evidence, share_gates, leave_sessions_open):
                step(user)
            with mock.patch.dict(os.environ, PATH=os.defpath):
                install_and_learn(user, home)
            gates = {}
            for project in user.projects:
                user.cwd = project
                gates[project.name] = json.loads(user.dejavu("gates", "--all", "--json"))
        user.engine.close()
        save(user, home, {"now": user.now, "gates": gates})


if __name__ == "__main__":
    main()
