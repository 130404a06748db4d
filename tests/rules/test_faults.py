"""Rules hold, through the installed hooks, when something else is broken or the folder has moved."""

import json
import shutil
import sqlite3
import stat

import pytest

from dejavu.core import Call, Engine
from dejavu.core._paths import Paths
from tests.contract.hosts import AGENTS
from tests.sandbox import Sandbox
from tests.wired import posix_only, put, teach

pytestmark = posix_only

RULE = '[[rule]]\nwhen = "npm install"\nuse = "pnpm add"\n'
CONFLICT = '<<<<<<< HEAD\n{"format": 1, "gates": []}\n=======\n{}\n>>>>>>> theirs\n'


class Machine(Sandbox):
    """Claude Code is wired, and the project came with a rule."""

    def __init__(self, root, wiring):
        super().__init__(root)
        self.env["DEJAVU_HOME"] = str(self.home / "dejavu")
        self.paths = Paths.locate(self.env["DEJAVU_HOME"])
        self.gates = self.project / ".dejavu" / "gates.json"
        put(self.gates.with_name("rules.toml"), RULE)
        shutil.copytree(wiring, self.home / wiring.name)

    def agent(self, folder=None, session="one"):
        agent = AGENTS["claude"](self, folder or self.project)
        agent.session = session
        return agent

    def ask(self, command, *where):
        agent = self.agent(*where)
        agent.next_call()
        return agent.before(command)


@pytest.fixture(scope="module")
def wiring(tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("installed"))
    sandbox.dejavu("install", "claude")
    return sandbox.home / ".claude"


@pytest.fixture
def machine(tmp_path, wiring):
    return Machine(tmp_path, wiring)


def settings(text):
    return lambda machine: put(machine.paths.settings, text)


def private_conflict(machine):
    put(machine.gates.with_name(".gitignore"), "*\n!rules.toml\n")
    put(machine.gates, CONFLICT)


def damage(machine):
    put(machine.paths.database, b"This is no database. " * 400)


def newer_format(machine):
    with sqlite3.connect(machine.paths.database) as connection:
        connection.execute("PRAGMA user_version = 99")
    connection.close()


FAULTS = {
    "typo": (settings("autofix = true\nmode = enforce"), "config.toml"),
    "unknown key": (settings('autofix = true\nmdoe = "notes"'), "config.toml:2: mdoe"),
    "private conflict": (private_conflict, "merge conflict"),
    "cloned conflict": (lambda machine: put(machine.gates, CONFLICT), "merge conflict"),
    "damaged database": (damage, "not a database"),
}


def assert_denied_and_told_once(machine, cause):
    turns = [machine.ask(command) for command in ("npm install a", "ls", "npm install b", "ls")]
    assert [("RUN: pnpm add" in turn.denial, turn.rewrite) for turn in turns] == [(True, None), (False, None)] * 2
    warnings = [text for turn in turns if "WARNING" in (text := turn.denial + turn.note)]
    assert [cause in text for text in warnings] == [True]


def assert_doctor_names(machine, cause, *before):
    done = machine.run(*before, machine.scripts / "dejavu", "doctor", "--json", check=False)
    assert (done.returncode, cause in json.dumps(json.loads(done.stdout))) == (1, True), done.stdout


@pytest.mark.parametrize(("fault", "cause"), [*FAULTS.values(), (newer_format, "format 99")], ids=[*FAULTS, "newer"])
def test_a_trusted_rule_denies_under_a_fault(machine, fault, cause):
    machine.dejavu("trust", "--yes")
    fault(machine)
    assert_denied_and_told_once(machine, cause)
    assert_doctor_names(machine, cause)


@pytest.mark.parametrize(("fault", "cause"), FAULTS.values(), ids=FAULTS)
def test_a_rule_can_be_trusted_under_a_fault(machine, fault, cause):
    fault(machine)
    assert cause in machine.dejavu("trust", "--yes").stderr
    assert machine.ask("npm install a").denial


def test_a_rule_denies_on_a_full_disk(machine):
    machine.dejavu("trust", "--yes")
    # No file can grow under this limit, and an empty one can still be made, as on a full disk.
    file = machine.home / ".claude" / "settings.json"
    put(file, (wired := file.read_text()).replace('"command": "', '"command": "ulimit -f 0; '))
    assert_denied_and_told_once(machine, "state.db")
    put(file, wired)
    assert_doctor_names(machine, "cannot be written", "sh", "-c", 'ulimit -f 0; exec "$@"', "sh")


def test_without_rules_a_fault_is_told_only_at_a_session_s_start(machine):
    machine.gates.with_name("rules.toml").unlink()
    put(machine.paths.settings, "ttl = 3")
    assert not machine.ask("ls").note
    assert "config.toml:1: ttl" in machine.agent().start()


def test_a_lost_database_is_a_problem_until_it_is_seen(machine):
    damage(machine)
    assert not machine.ask("npm install a").denial
    machine.dejavu("doctor", "--repair")
    machine.dejavu("doctor")


@pytest.mark.parametrize(
    ("written", "variables", "action"),
    [
        ('mode = "off"\nttl_days = ', {}, "none"),
        ('mode = "notes"\nttl = 3', {}, "note"),
        ('mode = "observe"', {"DEJAVU_MODE": "quiet"}, "none"),
        ("trust_project = true", {"DEJAVU_TRUST_PROJECT": "never"}, "note"),
        ("ttl = 3", {}, "deny"),
    ],
)
def test_a_bad_setting_does_no_more_than_was_asked(world, monkeypatch, written, variables, action):
    world.promote("deploy now")
    put(world.file.with_name("rules.toml"), RULE)
    put(world.paths.settings, f"autofix = true\ntrust_project = true\n{written}")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    engine = Engine(world.sandbox.env["DEJAVU_HOME"])
    said = [
        engine.before(Call("bash", each, "s", str(world.project)), rewrite=True)
        for each in ("npm install a", "deploy now")
    ]
    engine.close()
    assert [decision.action for decision in said] == [action, "none"]


def has_lessons_and_trust(machine, folder, session):
    return [bool(machine.ask(command, folder, session).denial) for command in ("deploy now", "npm install a")]


@pytest.mark.parametrize("newcomer_first", [True, False])
def test_lessons_and_trust_move_with_the_checkout(machine, newcomer_first):
    teach(machine)
    machine.dejavu("trust", "--yes")
    moved = machine.project.rename(machine.root / "renamed")
    put(machine.repository("project") / ".dejavu" / "rules.toml", RULE)
    expected = [(moved, [True, True]), (machine.project, [False, False])]
    for folder, answers in reversed(expected) if newcomer_first else expected:
        assert has_lessons_and_trust(machine, folder, folder.name) == answers
    assert {stat.S_IMODE(file.stat().st_mode) for file in machine.paths.trust.iterdir()} == {0o600}


def test_a_copy_takes_nothing_away_and_a_new_clone_is_the_same_project(machine):
    machine.run("git", "remote", "add", "origin", "https://me:old@example.test/team/app.git")
    teach(machine)
    machine.dejavu("trust", "--yes")
    copy = shutil.copytree(machine.project, machine.root / "copy")
    assert has_lessons_and_trust(machine, copy, "a") == [True, True]
    shutil.rmtree(machine.project)
    put(machine.repository("project") / ".dejavu" / "rules.toml", RULE)
    machine.run("git", "remote", "add", "origin", "git@example.test:team/app")
    assert has_lessons_and_trust(machine, machine.project, "b") == [True, True]
