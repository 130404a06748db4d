"""The passwords that release 56b6be6 stored go, and its gates stay. It wrote `passwords_1` itself."""

import contextlib
import json
import shutil
import sqlite3
import time
from pathlib import Path

import pytest

from dejavu.core._store import Store
from tests.formats.unpack import unpack
from tests.wired import posix_only

pytestmark = posix_only

PRIVATE = ("marigold", "tangerine", "quietriver", "Zq30pw9xx", "thunderbolt", "periwinkle", "snapdragon")
SHARED = "nightshade"
DELETED = "larkspur"
SHARED_FILE = "team/.dejavu/gates.json"
KEYTOOL = f"keytool -list -keystore a.jks -storepass {SHARED}"


@pytest.fixture
def old(world, monkeypatch):
    unpack(world, Path(__file__).with_name("passwords_1"))
    with contextlib.closing(sqlite3.connect(world.paths.database, isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete = OFF")
        database.execute("INSERT INTO trails VALUES ('gone', ?, 0)", (f"mongosh -p {DELETED};" * 9_000,))
        database.execute("DELETE FROM trails WHERE session = 'gone'")
        job = "call\n/shop\nmongosh -p foxglove"
        database.execute("INSERT INTO notebook VALUES ('job', ?, 1e10)", (job,))
    world.now = 1_790_000_100.0
    monkeypatch.setattr(time, "time", lambda: world.now)
    return world


def where(world):
    """The files that hold each password."""
    root = world.sandbox.root
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in root.rglob("*") if path.is_file()}
    passwords = (*PRIVATE, SHARED, DELETED, "foxglove")
    found = {word: [name for name, content in files.items() if word.encode() in content] for word in passwords}
    return {word: names for word, names in found.items() if names}


def test_the_first_hook_leaves_a_password_only_in_the_shared_file(old):
    shared = (old.sandbox.root / SHARED_FILE).read_bytes()
    assert len(where(old)) == len(PRIVATE) + 3
    old.attempt("ls", cwd=old.sandbox.root / "plain")
    assert where(old) == {SHARED: [SHARED_FILE]}
    assert (old.sandbox.root / SHARED_FILE).read_bytes() == shared


@pytest.mark.parametrize(
    ("project", "command", "said"),
    [
        ("shop", "mongosh -u admin -p marigold shop", "Ask the owner: <redacted> has expired."),
        ("shop", "./enrol add --with tangerine", "./enrol add --with <str>"),
        ("shop", "./report daily", "<password><redacted></password>"),
        ("plain", "ldapwhoami -x -w snapdragon", "ldapwhoami -x -w <redacted>"),
        ("team", KEYTOOL, "-storepass <redacted>"),
    ],
)
def test_its_gates_still_fire(old, project, command, said):
    decision = old.attempt(command, cwd=old.sandbox.root / project)
    assert decision.action == "deny"
    assert said in decision.message
    assert where(old) == {SHARED: [SHARED_FILE]}


def test_copies_that_were_set_aside_lose_them_too(old):
    for file in (old.paths.database, old.paths.log, old.project / ".dejavu/gates.json"):
        shutil.copy(file, f"{file}.corrupt-20260101T000000000000Z")
    old.attempt("ls")
    assert "marigold" not in where(old)
    with contextlib.closing(sqlite3.connect(f"{old.paths.database}.corrupt-20260101T000000000000Z")) as copy:
        assert copy.execute("SELECT 1 FROM gates WHERE text = 'mongosh -u admin -p ******** shop'").fetchone()


def test_an_edit_that_waited_in_a_private_file_is_kept(old):
    def edit(entries):
        next(entry for entry in entries if "enrol" in entry["pattern"])["correction"] = "Enrol by the form."

    file = old.project / ".dejavu/gates.json"
    old.rewrite(edit, file)
    old.attempt("ls", cwd=old.sandbox.root / "plain")
    assert where(old) == {SHARED: [SHARED_FILE]}
    assert "Enrol by the form." in [entry["correction"] for entry in old.entries(file)]


def test_a_compaction_that_was_cut_off_is_made_up_for(old, monkeypatch):
    with monkeypatch.context() as killed:
        killed.setattr(Store, "_pay_compaction", lambda *_: None)
        old.attempt("ls")
    old.store.close()
    old.store = Store.open(old.paths)
    assert DELETED in where(old)
    old.attempt("ls", wait=3_600)
    assert where(old) == {SHARED: [SHARED_FILE]}


def test_the_person_hears_of_a_shared_secret_once_in_a_session_and_always_in_doctor(old, cli):
    team = old.sandbox.root / "team"
    assert "WARNING" not in (old.digest() or "")
    old.project = team
    assert "WARNING: tell the user" in old.digest("first")
    assert "WARNING" not in (old.digest("second") or "")
    assert "holds a secret" in cli("status", cwd=team).stdout
    problems = cli.json("doctor", cwd=team, code=1)["problems"]
    assert [each["check"] for each in problems if SHARED_FILE in each["detail"]] == ["secrets"]


def test_sharing_again_takes_it_out_of_the_shared_file(old, cli):
    team = old.sandbox.root / "team"
    assert SHARED not in cli("share", cwd=team).stdout
    assert where(old) == {}
    assert cli.json("status", cwd=team)["shared_secrets"] == []
    assert old.attempt(KEYTOOL, cwd=team).action == "deny"


def test_a_command_shows_none_before_any_hook_has_run(old, cli):
    assert "marigold" not in json.dumps(cli.json("gates", "--all", cwd=old.project))
    assert "marigold" in where(old)
