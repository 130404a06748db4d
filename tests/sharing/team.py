"""People who share a repository, each with a home of their own."""

import itertools
import shutil

from dejavu.core._patterns.keys import key_of
from tests.in_process import InProcess
from tests.sandbox import Sandbox
from tests.world import World

MARK = "(from the repository"
_sessions = itertools.count()


def entry(command, correction="Ask first.", **fields):
    names = {"key": key_of("command", "bash", command), "kind": "command", "tool": "bash", "pattern": command}
    return names | {"status": "blocking", "correction": correction} | fields


class Member:
    def __init__(self, world, cli):
        self.world, self.cli = world, cli

    def git(self, *words, **options):
        identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
        return self.world.sandbox.run("git", *identity, *words, **options).stdout

    def commit(self, **options):
        self.git("add", "-A", **options)
        self.git("commit", "-m", "Change the gates", **options)

    def share(self, **options):
        self.cli("share", **options)
        self.commit(**options)

    def changes(self, **options):
        return self.git("status", "--porcelain", "-uall", **options)

    def denial(self, command, cwd=None):
        """What a new session is told when it is denied, or else nothing."""
        decision = self.world.attempt(command, f"session-{next(_sessions)}", cwd)
        return decision.message if decision.action == "deny" else ""

    def cloned(self, name, monkeypatch, capsys):
        (root := self.world.sandbox.root / name).mkdir()
        world = World(Sandbox(root))
        shutil.rmtree(world.project)
        self.git("clone", "-q", self.world.project, world.project)
        return Member(world, InProcess(world.sandbox, monkeypatch, capsys))
