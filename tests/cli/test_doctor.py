"""Each thing that doctor checks is broken, reported, and then repaired or explained."""

import json
import shutil
import sys
from dataclasses import replace

import pytest

from dejavu.core._doctor import examination
from dejavu.core._project.workspace import Disk
from dejavu.core._store import GLOBAL, EventLog
from tests.hooks import snapshot
from tests.wired import posix_only, put
from tests.world import DAY

SECRET = "ghp_" + "a1B2" * 9


def sql(statement, *values):
    def damage(world, key):
        with world.store.transaction() as db:
            db.execute(statement, (*values, key))

    return damage


def in_record(path, value):
    return sql("UPDATE gates SET data = json_set(data, ?, ?) WHERE key = ?", path, value)


def in_file(change):
    return lambda world, _: world.rewrite(change)


def in_log(line):
    return lambda world, _: EventLog(world.paths).write(line)


def copied_to(folder_name):
    def damage(world, key):
        gate = world.gate(key)
        scope = world.store.global_scope
        if folder_name:
            scope = Disk(None).locate(str(world.sandbox.repository(folder_name))).project
        with world.store.transaction():
            world.store.scopes.enter(scope)
            world.store.gates.put(scope.id, replace(gate, listed=False, phase="gathering"))

    return damage


def overwritten_database(world, _):
    world.store.close()
    world.paths.database.write_bytes(b"not a database, but somebody's bytes" * 50)


def damaged_page(world, _):
    world.store.close()
    with world.paths.database.open("r+b") as stream:
        stream.seek(2 * 4096)
        stream.write(b"\xff" * 4096)


def blocking_diagnostic(world, _):
    key = world.promote("pytest -q", error="INTERNALERROR> RuntimeError: locked", code=3)
    world.rewrite(lambda gates: next(gate for gate in gates if gate["key"] == key).update(status="blocking"))


def unfounded(world, _):
    world.fail("announce all", error="")
    (gate,) = [gate for gate in world.gates() if gate.pattern.text == "announce all"]
    with world.store.transaction():
        world.store.gates.put(Disk(None).locate(str(world.project)).project.id, replace(gate, phase="active"))


REPAIRABLE = {
    "typo": ("shape", lambda world, _: world.file.write_text('{"format": 1, "gates": [,]}')),
    "bad record": ("shape", sql("UPDATE gates SET data = '{' WHERE key = ?")),
    "duplicate": ("duplicate keys", in_file(lambda gates: gates.append(gates[0]))),
    "swapped dates": ("dates", in_record("$.evidence.last_seen", 5)),
    "future date": ("dates", in_record("$.evidence.first_seen", 4e9)),
    "forbidden status": ("policy", blocking_diagnostic),
    "unfounded": ("evidence", unfounded),
    "wrong column": ("index", sql("UPDATE gates SET failures = 99 WHERE key = ?")),
    "orphan": ("index", sql("INSERT INTO variants VALUES (?, 'nowhere', 'nothing')")),
    "file gone": ("index", lambda world, _: world.file.unlink()),
    "second project": ("missed move", copied_to("other")),
    "also global": ("stale copy", copied_to(None)),
    "torn line": ("log", in_log(b'{"ts": "2026-01-01T00:00:00Z", "ty')),
    "secret in log": ("secrets", in_log(json.dumps({"ts": "x", "type": "detected", "a": SECRET}).encode() + b"\n")),
    "secret in file": ("secrets", in_file(lambda gates: gates[0].update(note=f"Use {SECRET}"))),
    "secret in record": ("secrets", in_record("$.evidence.fault.error", f"error: {SECRET}")),
    "overwritten database": ("database", overwritten_database),
    "damaged page": ("database", damaged_page),
}


def checks(group):
    return [symptom["check"] for symptom in group]


def test_a_sound_store_has_no_problems(world):
    world.promote("ship prod")
    world.block("ship prod")
    world.promote("ship prod", cwd=world.sandbox.repository("other"))
    world.digest()
    assert "No problems." in world.sandbox.dejavu("doctor").stdout


@pytest.mark.parametrize(("check", "damage"), REPAIRABLE.values(), ids=REPAIRABLE)
def test_damage_is_reported_and_repaired_once(world, cli, check, damage):
    key = world.promote("ship prod")
    damage(world, key)
    world.store.close()
    assert check in checks(cli.json("doctor", code=1)["problems"])
    assert check in checks(cli.json("doctor", "--repair")["repaired"])
    assert cli.json("doctor", "--repair")["repaired"] == []
    assert key in [gate["key"] for gate in cli.json("gates")]
    files = [path for path in world.sandbox.root.rglob("*") if path.is_file()]
    assert not [path for path in files if SECRET.encode() in path.read_bytes()]


def test_a_repair_keeps_the_damaged_bytes_and_says_where(world, cli):
    world.promote("ship prod")
    world.file.write_text('{"format": 1,\n "gates": [my long text]}')
    assert f"{world.file}:2: not valid JSON" in cli("doctor", code=1).stdout
    text = cli("doctor", "--repair").stdout
    (kept,) = world.file.parent.glob("*.corrupt-*")
    assert "my long text" in kept.read_text()
    assert f"notice (set aside): {kept}" in text


def test_a_move_to_global_adds_the_evidence_up(world, cli):
    key = world.promote("ship prod")
    copied_to("other")(world, key)
    cli("doctor", "--repair")
    assert [gate.evidence.failures for gate in world.gates(GLOBAL) if gate.key == key] == [6]


def newer_database(world):
    with world.store.transaction() as db:
        db.execute("PRAGMA user_version = 99")


def state_is_a_file(world):
    shutil.rmtree(world.paths.state)
    world.paths.state.touch()


EXPLAINED = {
    "settings": ("config.toml:2: promote_cuont", lambda world: put(world.paths.settings, "\npromote_cuont = 2")),
    "shape": ("format 2, from a newer", lambda world: world.file.write_text('{"format": 2}')),
    "database": ("format 99, from a newer", newer_database),
    "access": ("cannot be written", state_is_a_file),
    "version drift": ("dejavu 99.0", lambda world: world.store.notebook(lambda: world.now).put("version", "99.0", DAY)),
    "recall": ("impressions.jsonl:1: ", lambda world: put(world.project / "memory/impressions.jsonl", "{oops")),
}


@pytest.mark.parametrize("check", EXPLAINED)
def test_what_only_a_person_can_mend_is_explained(world, cli, check):
    detail, damage = EXPLAINED[check]
    world.promote("ship prod")
    damage(world)
    world.store.close()
    (problem,) = [each for each in cli.json("doctor", "--repair", code=1)["problems"] if each["check"] == check]
    assert detail in problem["detail"]
    assert problem["remedy"]


def test_an_older_release_repairs_nothing_beside_a_newer_store(world, cli):
    world.promote("ship prod")
    put(world.paths.log, world.paths.log.read_text() + "a line that only the newer release can read\n")
    newer_database(world)
    world.store.close()
    before = snapshot(world.sandbox.root)
    (problem,) = cli.json("doctor", "--repair", code=1)["problems"]
    assert f"in {sys.prefix}. Upgrade it" in problem["remedy"]
    assert snapshot(world.sandbox.root) == before


def test_packages_of_two_versions_are_reported(cli, monkeypatch):
    monkeypatch.setattr(examination, "installed_version", lambda: "0.0.1")
    assert "version drift" in checks(cli.json("doctor", code=1)["problems"])


def test_recent_fail_open_events_and_a_quiet_mode_are_notices(world, cli):
    for age in (1, 2, 30):
        EventLog(world.paths).append("degraded", world.now - age * DAY, reason="database is locked")
    text = cli("doctor", env={"DEJAVU_MODE": "observe"}).stdout
    assert "notice (failed open): 2 times in 7 days" in text
    assert "The mode is observe" in text


def test_other_projects_can_be_named(world, cli):
    other = world.sandbox.repository("other")
    put(other / ".dejavu/gates.json", "{")
    cli("doctor")
    assert checks(cli.json("doctor", other, code=1)["problems"]) == ["shape"]


def test_a_host_without_dejavu_is_a_problem_only_while_none_has_it(world, cli):
    for folder in (".claude", ".gemini"):
        (world.sandbox.home / folder).mkdir()
    assert checks(cli.json("doctor", "--repair", code=1)["problems"]) == ["missing wiring"] * 2
    cli("install", "claude", "gemini")
    (world.sandbox.home / ".gemini/settings.json").write_text(
        json.dumps(json.loads((world.sandbox.home / ".gemini/settings.json").read_text()) | {"theme": "dark"})
    )
    cli("uninstall", "gemini")
    assert checks(cli.json("doctor")["notices"]) == ["missing wiring"]


@posix_only
@pytest.mark.parametrize(
    ("check", "change"),
    [("missing wiring", lambda _: "{}"), ("dead wiring", lambda text: text.replace("/bin/python", "/gone/python"))],
)
def test_broken_wiring_is_rewired(world, cli, check, change):
    settings = world.sandbox.home / ".claude/settings.json"
    cli("install", "claude")
    settings.write_text(change(settings.read_text()))
    assert checks(cli.json("doctor", code=1)["problems"]) == [check]
    assert checks(cli.json("doctor", "--repair")["repaired"]) == [check]


def test_unapproved_and_doubled_wiring_is_explained(cli):
    cli("install", "codex")
    cli("install", "claude")
    cli("install", "claude", "--project")
    problems = cli.json("doctor", code=1)["problems"]
    assert sorted(checks(problems)) == ["doubled wiring", "unapproved wiring"]
    assert all(problem["remedy"] for problem in problems)
