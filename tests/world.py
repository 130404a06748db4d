"""A sandbox's store, driven in this process on a clock that the test moves."""

import itertools
import json
import time

from dejavu.core import Call, Gates, Outcome
from dejavu.core._engine import Pipelines
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._paths import Paths
from dejavu.core._project.workspace import Disk
from dejavu.core._settings import Settings
from dejavu.core._store import GLOBAL, EventLog, Store

ERROR = "error: the release channel is frozen"
DAY = 86_400


class World:
    def __init__(self, sandbox):
        self.sandbox = sandbox
        self.project = sandbox.project
        sandbox.env["DEJAVU_HOME"] = str(sandbox.home / "dejavu")
        self.paths = Paths.locate(sandbox.env["DEJAVU_HOME"])
        self.store = Store.open(self.paths)
        self.settings = Settings(invite_notes=False)
        self.programs = sandbox.root / "bin"
        self.programs.mkdir()
        self.file = self.project / ".dejavu" / "gates.json"
        # In the past, so that real commands run afterwards come later.
        self.now = time.time() - 3_600
        self._ids = itertools.count()

    @property
    def keeper(self):
        return Pipelines(self.store, self.settings, Disk(str(self.programs)), lambda: self.now)

    def call(self, subject, session="now", cwd=None, tool="bash"):
        return Call(tool, subject, session, str(cwd or self.project), f"call-{next(self._ids)}")

    def attempt(self, subject, *where, wait=1, **options):
        self.now += wait
        return self.keeper.before(self.call(subject, *where, **options))

    def report(self, outcome, subject, *where, **options):
        self.now += 1
        return self.keeper.after(self.call(subject, *where, **options), outcome)

    def fail(self, subject, *where, error=ERROR, code=1, **options):
        return self.report(Outcome("failure", error, code), subject, *where, **options)

    def succeed(self, subject, *where, output="", **options):
        return self.report(Outcome("success", output, 0), subject, *where, **options)

    def edit(self, path="notes.txt", session="now"):
        self.succeed(str(self.project / path), session, tool="edit")

    def promote(self, subject, **options):
        """Three failures over two sessions. Returns the key."""
        for session in ("one", "one", "two"):
            self.fail(subject, session, **options)
        return next((event["key"] for event in reversed(self.events("promoted"))), None)

    def correct(self, key, text="Ask the release manager to lift the freeze."):
        """Give a gate a person's correction, without which it has no note and no line in the digest."""
        Gates(self.project, home=self.sandbox.env["DEJAVU_HOME"]).correct(key, text)
        return key

    def block(self, subject, session="now", **options):
        assert "REMINDER" in self.attempt(subject, session).message
        self.fail(subject, session, **options)
        assert "BLOCK" in self.attempt(subject, session).message

    def digest(self, session="new"):
        return self.keeper.session_started(session, str(self.project)).message

    def commands(self):
        return [gate for gate in self.gates() if gate.pattern.kind == "command"]

    def gates(self, scope=None):
        with self.store.transaction():
            return self.store.gates.all(scope or Disk(None).locate(str(self.project)).project.id)

    def gate(self, key):
        return next((gate for gate in self.gates() + self.gates(GLOBAL) if gate.key == key), None)

    def status(self, key):
        return status_of(self.gate(key))

    def events(self, kind=None):
        return [event for event in EventLog(self.paths).read() if kind in (None, event["type"])]

    def entries(self, file=None):
        return json.loads((file or self.file).read_text("utf-8-sig"))["gates"]

    def rewrite(self, change, file=None):
        """Edit a gates file as a person would: `change` gets the list of entries."""
        file = file or self.file
        document = json.loads(file.read_text("utf-8-sig"))
        change(document["gates"])
        file.write_text(json.dumps(document, indent=2), "utf-8")
