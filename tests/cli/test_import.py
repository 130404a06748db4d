import hashlib
import json

import pytest

from tests.wired import put

RELEASE = "bash:make release jobs= <n>"
NO_RULE = "make: *** No rule to make target 'release'.  Stop."


def record(signature, **fields):
    return {
        "key": hashlib.sha1(signature.encode()).hexdigest()[:12],
        "signature": signature,
        "tool": signature.partition(":")[0],
        "status": "blocking",
        "count": 4,
        "sessions": ["s1", "s2"],
        "firstSeen": "2025-10-01T09:00:00.000Z",
        "lastSeen": "2025-10-03T14:20:00.000Z",
        "snippet": "make: *** No rule to make target 'release'.",
    } | fields


def old_store(folder, *records):
    return put(folder / "gates.json", json.dumps({"version": 1, "gates": records}))


def in_project(world, *records):
    return old_store(world.project / ".opencode/dejavu", *records)


def test_an_imported_gate_runs_the_whole_chain_with_its_correction(world):
    file = in_project(world, record(RELEASE, correction="Use make dist.", correctionOrigin="owner"))
    original = file.read_bytes()
    assert "Imported 1 gate, with 1 written correction" in world.sandbox.dejavu("import").stdout
    world.now += 7_200
    reminder = world.attempt("make release JOBS=4").message
    assert "CORRECTION: Use make dist.\nEVIDENCE: 4 failures across 2 sessions" in reminder
    world.fail("make release JOBS=4", error=NO_RULE, code=2)
    assert "BLOCK" in world.attempt("make release JOBS=4").message
    assert world.attempt("make dist").action == "none"
    assert (file.read_bytes(), list(file.parent.iterdir())) == (original, [file])


@pytest.mark.parametrize(
    ("signature", "command"),
    [
        ("run deploy", "pnpm run deploy  # again"),
        ("npm run deploy", "npm run deploy"),
        ("npx ship <str>", 'bunx ship "To Prod"'),
        ("ship <url> <path> <n> >& <n>", "ship https://example.com/a /tmp/b 2>&1"),
        ("ship <hash> <uuid> <ip> <date>", "ship 3fa9c1d 123e4567-e89b-12d3-a456-426614174000 10.0.0.1 2026-01-31"),
        ("python3 ship.py", "python3 ship.py"),
        ("python <n> ship.py", "python3 ship.py"),
        ("ship prod", 'cmd /c "SHIP prod"'),
        ("ship prod", "true && ship prod"),
        (f"node -e <code:{hashlib.sha1(b'ship(1)').hexdigest()[:8]}>", "node -e 'Ship(1)'"),
    ],
)
def test_its_spellings_are_matched(world, cli, signature, command):
    in_project(world, record(f"bash:{signature}"))
    cli("import")
    assert world.attempt("ship staging").action == "none"
    assert world.attempt(command).action == "deny"


def test_once_it_has_failed_here_the_fix_runs(world, cli):
    in_project(world, record("bash:git branch -d topic"))
    cli("import")
    world.now += 7_200
    world.fail("git branch -d topic", "a")
    assert [world.attempt(f"git branch {flag} topic").action for flag in ("-D", "-d")] == ["none", "deny"]


def test_an_imported_gate_heals(world, cli):
    in_project(world, record("bash:ship prod"))
    cli("import")
    for _ in range(3):
        world.succeed("ship prod")
    assert world.entries()[0]["status"] == "watching"


def test_a_demotion_holds_here(world, cli):
    in_project(world, record("bash:ship prod", status="watching", feedbackDemoted=True))
    assert cli.json("import")["stores"][0]["demotions"] == 1
    world.promote("ship prod")
    world.promote("ship prod")
    assert world.attempt("ship prod").action == "none"


def test_the_global_store_and_indexed_projects_are_found_in_a_shared_home(world, cli):
    home, other = world.paths.config.parent, world.sandbox.repository("other")
    files = [
        old_store(home, record("bash:ship prod")),
        old_store(other / ".opencode/dejavu", record("bash:./gen.sh")),
        put(home / "index.json", json.dumps({"version": 1, "keys": {"a": {"projects": [str(other), "/gone", 5]}}})),
        put(home / "log.jsonl", "{}\n"),
    ]
    originals = [file.read_bytes() for file in files]
    cli("import")
    assert [world.attempt("ship prod").action, world.attempt("./gen.sh").action] == ["deny", "none"]
    assert world.attempt("./gen.sh", "now", other).action == "deny"
    assert [file.read_bytes() for file in files] == originals


@pytest.mark.parametrize(
    ("origin", "author"),
    [("human", "user"), (None, "user"), ("agent", "agent"), ("x", "agent"), ("machine", "default")],
)
def test_authorship_comes_over_and_secrets_do_not(world, cli, origin, author):
    secret = "ghp_" + "a1B2" * 9
    in_project(world, record(RELEASE, correction=f"Use {secret}", correctionOrigin=origin, snippet=secret))
    cli("import")
    (gate,) = cli.json("gates")
    assert (gate["author"], secret in str(gate)) == (author, False)


def test_odd_records_are_mended_or_counted_and_a_second_run_changes_nothing(world, cli):
    odd = record("bash:ship prod", firstSeen="soon", lastSeen="9999-01-01T00:00:00Z", count="many", sessions=3, new=1)
    others = [record("bash:ls", status="watching"), record("fetch:url=<url>"), record(RELEASE, key="bad"), 7]
    file = in_project(world, odd, *others)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b", ", b",\r\n"))
    assert cli.json("import", "--dry-run")["stores"][0]["gates"] == 1
    assert not world.file.exists()
    (result,) = cli.json("import", world.project)["stores"]
    assert (result["gates"], sorted(result["skipped"].values())) == (1, [1, 1, 2])
    cli("correct", world.entries()[0]["key"], "Mine.")
    assert cli.json("import", file)["stores"][0]["skipped"]["here already"] == 1
    assert world.entries()[0]["correction"] == "Mine."
    cli("doctor")


def test_a_broken_store_is_named_and_the_others_come_over(world, cli):
    put(world.paths.config.parent / "gates.json", '{"version": 1,\n"gates": [')
    in_project(world, record(RELEASE))
    assert "gates.json:2: not valid JSON" in cli("import", code=1).stderr
    assert len(world.entries()) == 1
    assert "There is no gates.json" in cli("import", world.sandbox.root, code=1).stderr


def test_a_doubtful_value_is_not_imported(world):
    in_project(world, record("bash:./open.sh foxglove", snippet="error: foxglove was refused"))
    world.sandbox.dejavu("import")
    world.now += 7_200
    reminder = world.attempt("./open.sh foxglove").message
    assert ("(./open.sh <str>)" in reminder, "foxglove" in reminder + world.file.read_text()) == (True, False)
