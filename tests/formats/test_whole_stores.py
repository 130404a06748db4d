"""All that releases 56b6be6 and e5a7390 stored still opens. They wrote `whole_1` and `whole_2`, which never change."""

import json

import pytest

from dejavu.core._model.gates import fingerprint
from tests.formats.unpack import PROJECTS, leaves, open_old_store, rows
from tests.wired import posix_only

pytestmark = posix_only

# An upgrade may reword or withdraw what dejavu itself wrote.
WRITTEN_BY_DEJAVU = ("default", "learned")
# The first release listed these as blocking, though an install, or the lack of trust, let their calls run.
STOP_NOTHING = {("plain", "python"), ("team", "./deploy staging")}


@pytest.fixture(params=["whole_1", "whole_2"])
def old(world, monkeypatch, request):
    return open_old_store(world, request.param, monkeypatch)


def stored_fields(world):
    gates = rows(world, "SELECT scope || '/' || key, data FROM gates")
    trails = rows(world, "SELECT session, data FROM trails")
    return leaves({name: json.loads(data) for name, data in gates + trails})


def test_every_stored_field_is_read_and_written_back_under_its_name(old):
    before, names = stored_fields(old), rows(old, "SELECT scope, key FROM gates")
    sessions = ("one", "two", "four", "five", "six", "fixing", "retrying", "blocked")
    assert {session for (session,) in rows(old, "SELECT session FROM trails")} >= {fingerprint("fixing")}
    with old.store.transaction():
        for scope, key in names:
            old.store.gates.put(scope, old.store.gates.get(scope, key))
        for session in sessions:
            old.store.sessions.set_recent_failures(session, old.store.sessions.recent_failures(session), old.now)
    assert before - stored_fields(old) == set()


def test_no_table_loses_a_column_or_a_row(old):
    tables = [
        name for (name,) in rows(old, "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'upgrades'")
    ]
    queries = []
    for table in tables:
        # An upgrade may clear a file's stamp, to have the file read again.
        columns = [name for (name,) in rows(old, f"SELECT name FROM pragma_table_info('{table}')") if name != "stamp"]
        queries.append(f"SELECT {', '.join(columns)} FROM {table}")
    before = [set(rows(old, query)) for query in queries]
    with old.store.transaction():
        pass
    assert [set(rows(old, query)) for query in queries] == before


@pytest.mark.parametrize("project", PROJECTS)
def test_each_gate_is_listed_as_that_release_listed_it(old, cli, project):
    old.project = old.sandbox.root / project
    old.digest()
    found = {gate["key"]: gate for gate in cli.json("gates", "--all", cwd=old.project)}
    for gate in old.expected["gates"][project]:
        if gate["author"] in WRITTEN_BY_DEJAVU:
            del gate["correction"], gate["author"]
        elif gate["author"] == "repository" and not found[gate["key"]]["promoted_at"]:
            # That was only the time at which a teammate's entry was first read.
            del gate["promoted_at"]
        if (project, gate["pattern"]) in STOP_NOTHING:
            gate["status"] = "reminding"
        assert leaves(gate) - leaves(found[gate["key"]]) == set()
    assert old.events("quarantined") == old.events("degraded") == []


@pytest.mark.parametrize(
    ("session", "answer"),
    [("new", "[dejavu] REMINDER"), ("reminded", ""), ("retrying", ""), ("blocked", "[dejavu] BLOCK")],
)
def test_a_session_goes_on_where_it_stood(old, session, answer):
    assert old.attempt("./release now", session).message.partition(":")[0] == answer


@pytest.mark.parametrize(
    ("project", "command", "text"),
    [
        ("blog", "python b.py", "python3"),
        ("shop", "./ship prod", "CORRECTION: Déployez par le pipeline.\n"),
        ("shop", "./upload --channel stable handbook.tar.gz", "4 failures"),
        ("team", "./backup db", "CORRECTION: Use the snapshot job.\n"),
        ("team", "./deploy docs", "Ask the bot to run ./deploy docs."),
    ],
)
def test_a_gate_that_denied_still_does(old, project, command, text):
    decision = old.attempt(command, "new", old.sandbox.root / project)
    assert decision.action == "deny"
    assert text in decision.message


def test_a_shared_gate_that_one_failure_put_in_force_in_the_first_release_stays_so(world, monkeypatch):
    decision = open_old_store(world, "whole_1", monkeypatch).attempt("./deploy canary", cwd=world.sandbox.root / "team")
    assert decision.action == "deny"
    assert "(from the repository" in decision.message


@pytest.mark.parametrize(
    ("project", "command"),
    [("shop", "./notify all"), ("shop", "./warm cache"), ("shop", "./tag release"), ("team", "./deploy staging")],
)
def test_a_gate_that_was_silenced_or_not_trusted_still_lets_its_call_run(old, project, command):
    assert old.attempt(command, "new", old.sandbox.root / project).action == "none"


def test_what_a_person_added_to_the_file_survives_the_next_write(old):
    old.promote("./announce all")
    document = json.loads((old.project / ".dejavu/gates.json").read_bytes())
    tickets = {entry["pattern"]: entry.get("ticket") for entry in document["gates"]}
    assert (document["owner"], tickets["./tag release"], tickets["./announce all"]) == ("release team", "OPS-7", None)


def test_the_log_is_read_whole(old, cli):
    lines = old.paths.log.read_text("utf-8").splitlines()
    assert cli.json("log", "--limit", len(lines)) == list(map(json.loads, lines))


def test_the_install_manifest_puts_back_what_was_there(old, cli):
    home = old.sandbox.home
    manifest = old.paths.state / "install/ledger.json"
    assert set(json.loads(manifest.read_bytes())) == {"files", "folders"}
    cli("uninstall", "claude", "gemini")
    assert (home / ".claude/settings.json").read_text() == '{\n    "model": "opus"\n}\n'
    assert [path.name for path in home.glob(".[cg]*/*")] == ["settings.json"]
