"""Plays docs/teams.md as it is written: real git, real commands and real hooks, in three homes."""

import os
import re
import shutil
from pathlib import Path

from tests.hooks import Hooks, register, said
from tests.sandbox import SCRIPTS, Sandbox
from tests.sharing.team import MARK
from tests.wired import posix_only
from tests.world import World

PAGE = Path(__file__).parents[2] / "docs/teams.md"
IDENTITY = {f"GIT_{who}_{what}": "test@example.com" for who in ("AUTHOR", "COMMITTER") for what in ("NAME", "EMAIL")}


class Machine(Hooks):
    def __init__(self, root, clone_of=None):
        root.mkdir()
        world = World(Sandbox(root))
        if clone_of:
            shutil.rmtree(world.project)
            world.sandbox.run("git", "clone", clone_of.cwd, world.project, cwd=root)
        super().__init__(world, register(world.sandbox))
        self.env |= IDENTITY | {"PATH": os.pathsep.join((str(SCRIPTS), os.defpath))}

    def shell(self, script, stdin=""):
        return self.world.sandbox.run("sh", "-ec", script, stdin=stdin).stdout

    def first_attempt(self, command):
        return self.say(self.before(command, os.urandom(4).hex()))

    def meets_the_rule(self):
        answer = self.run(self.before("npm install left-pad", os.urandom(4).hex())).stdout
        if b'"deny"' in answer:
            assert ("RUN: pnpm add left-pad\n" in said(answer), MARK in said(answer)) == (True, False)
            return "a denial"
        return "a marked note" if MARK in said(answer) and "pnpm" in said(answer) else said(answer)


def commands_under(heading):
    section = PAGE.read_text("utf-8").partition(f"## {heading}\n")[2].partition("\n## ")[0]
    return "".join(re.findall(r"```sh\n(.*?)```", section, re.DOTALL))


@posix_only
def test_from_nothing_to_one_commit_a_clone_and_ci(tmp_path):
    lead = Machine(tmp_path / "lead")
    key = lead.world.promote("./ship prod")
    lead.world.store.close()
    lead.shell(f"dejavu correct {key} 'Use the release job.'")
    lead.shell(commands_under("One commit"))
    assert (lead.shell("git status --porcelain"), lead.meets_the_rule()) == ("", "a denial")

    mate = Machine(tmp_path / "mate", clone_of=lead)
    assert mate.first_attempt("./ship prod") == ""
    assert MARK in mate.say(mate.failure("./ship prod"))
    assert mate.meets_the_rule() == "a marked note"
    shown = mate.shell(commands_under("A teammate's clone"), stdin="y\n")
    assert ("Use the release job." in shown, "This project uses pnpm." in shown) == (True, True)
    assert mate.meets_the_rule() == "a denial"
    assert "CORRECTION: Use the release job.\n" in mate.first_attempt("./ship prod")

    lead.shell(f"dejavu correct {key} 'Ask the release bot.'; dejavu share; git commit -am Change")
    mate.shell("git pull")
    assert mate.first_attempt("./ship prod") == ""
    mate.shell("dejavu trust --yes")
    assert "CORRECTION: Ask the release bot.\n" in mate.first_attempt("./ship prod")

    rules = lead.world.file.with_name("rules.toml")
    rules.write_text(rules.read_text().replace("uses pnpm", "uses only pnpm"))
    lead.shell("git commit -am Reword")
    mate.shell("git pull")
    assert mate.meets_the_rule() == "a marked note"
    assert "REMINDER" in mate.first_attempt("./ship prod")
    assert mate.shell("git status --porcelain") == ""

    ci = Machine(tmp_path / "ci", clone_of=lead)
    shutil.rmtree(ci.world.paths.state)
    ci.command = commands_under("CI and cloud agents") + ci.command
    assert ci.meets_the_rule() == "a denial"
    assert "CORRECTION: Ask the release bot.\n" in ci.first_attempt("./ship prod")
