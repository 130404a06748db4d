"""What `share` and `export` keep on this machine, and what `doctor` says of a file that has it already."""

import json

import pytest

from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.results import error_id_of
from tests.sharing.team import entry
from tests.wired import posix_only, put


def committed(member):
    member.cli("share")
    member.cli("export", "AGENTS.md")
    names = member.git("ls-files", "--others", "--exclude-standard").split()
    return "".join((member.world.project / name).read_text() for name in names if name != "package.json")


@pytest.mark.parametrize(
    ("command", "private"),
    [
        ("psql -h pg1.internal.acme.example shop", "acme"),
        ("./connect --host staging", "staging"),
        ("./connect -U deploy", "deploy"),
        ("PGUSER=admin ./connect", "admin"),
        ("./connect prod-db-1", "prod-db"),
        ("ssh staging ./restart", "staging"),
        ("./connect api.corp", "api.corp"),
        ("./connect -Ujsmith", "jsmith"),
        ("./load ../../../data/import.csv", "import.csv"),
        ("./load clients/bigbank/data.csv", "bigbank"),
        ("git checkout jsmith/fix", "jsmith"),
        ("./load --with marigold", '"key"'),
        ("python -c 'login(\"marigold\")'", "code:"),
    ],
)
def test_a_gate_with_a_private_word_stays(lead, command, private):
    put(lead.world.project / "clients/bigbank/data.csv", "")
    put(lead.world.project / ".git/info/exclude", "clients\n")
    lead.world.promote(command)
    (key,) = (gate.key for gate in lead.world.commands())
    lead.cli("correct", key, "Ask first.")
    assert key in lead.cli.json("share")["reasons"]
    assert f"keeps    {key}" in lead.cli("share").stdout
    assert private not in committed(lead)
    assert lead.world.gate(key).phase == "active"


@pytest.mark.parametrize(
    "command", ["./ship prod --fast", "npm run storybook", "./load fixtures/quinces.csv", "./ship --host localhost"]
)
def test_a_gate_in_everyday_words_and_those_of_the_repository_goes(lead, command):
    put(lead.world.project / "package.json", '{"scripts": {"storybook": "true"}}')
    put(lead.world.project / "fixtures/quinces.csv", "")
    lead.world.promote(command)
    assert command in [each["pattern"] for each in lead.cli.json("share")["gates"]]


@pytest.mark.parametrize(
    "text",
    [
        "Use /home/sam/bin/ship.",
        "Look in /opt/bigbank/ship.",
        "Ask on build7.acme.internal first.",
        "See https://wiki.acme.example/ship.",
        "Ask sam@acme.example.",
        "Use account 123456789012.",
        "Sign in with Marigold2024.",
        "Run `psql -h replica` first.",
    ],
)
def test_a_correction_with_a_private_word_stays_and_the_earlier_one_stands(lead, shared_key, text):
    lead.cli("correct", shared_key, text)
    assert lead.cli.json("share")["held_back"] == [shared_key]
    assert lead.changes() == ""
    assert lead.cli.json("export", "AGENTS.md")["held_back"] == [shared_key]
    assert text not in (lead.world.project / "AGENTS.md").read_text()


@pytest.mark.parametrize(
    ("wrong", "error", "right"),
    [
        ("python a.py", "bash: python: command not found", "python3 a.py"),
        ("jq . a.json", "bash: jq: command not found", "ls"),
        ("pip install -e .", "error: externally-managed-environment", "ls"),
    ],
)
def test_a_quirk_of_this_machine_stays(lead, wrong, error, right):
    for session in ("one", "two", "three"):
        lead.world.fail(wrong, session, error=error, code=127)
        lead.world.succeed(right, session)
    report = lead.cli.json("share")
    assert (report["gates"], set(report["reasons"].values())) == ([], {"it is about this machine"})
    assert wrong.split()[0] not in committed(lead)


def test_the_text_of_an_error_stays(lead):
    for session, flag in zip("abc", ("a", "--fast b", "--all"), strict=True):
        lead.world.fail(f"./seed.sh {flag}", session, error="error: the vault has no room for wintermute")
    assert "it quotes an error" in lead.cli("share").stdout
    assert "wintermute" not in committed(lead)


def test_a_fix_goes_without_the_fingerprint_of_an_error_that_may_hold_a_password(lead):
    error = "ModuleNotFoundError: No module named 'shop' (tried wintermute)"
    for session in ("one", "two"):
        lead.world.fail("pytest -q", session, error=error)
        lead.world.succeed("uv run pytest -q", session)
    assert any(gate.fix and error_id_of(error) in gate.fix.mistakes for gate in lead.world.gates())
    text = committed(lead)
    assert (fingerprint("pytest", "") in text, error_id_of(error) in text) == (True, False)


def test_doctor_names_the_committed_files_and_share_cleans_its_own(lead):
    gates = [entry("grep -rn Marigold2024 config"), entry("ping db.acme.internal"), entry("./ship prod")]
    recipes = [{"command": "SMTP_PASS=foxglove make test"}]
    put(lead.world.file, json.dumps({"format": 1, "gates": gates, "recipes": recipes}))
    block = "# Ours\n<!-- dejavu:start -->\n- To test: `SMTP_PASS=foxglove make test`\n<!-- dejavu:end -->\n"
    put(lead.world.project / "CLAUDE.md", block)
    lead.commit()
    shown = " ".join(lead.cli("doctor", code=1).stdout.split())
    assert f"gates.json holds a secret, in {gates[0]['key']}, recipe 1." in shown
    assert f"in {gates[1]['key']}: it names a host or a user." in shown
    assert "CLAUDE.md holds a secret, in line 3." in shown
    assert gates[2]["key"] not in shown
    shown += lead.cli("share").stdout + lead.world.file.read_text()
    assert ("foxglove" in shown, "Marigold" in shown) == (False, False)
    assert [each["pattern"] for each in lead.world.entries() if each != gates[1]] == ["./ship prod"]


@posix_only
def test_private_files_are_for_their_owner_only(lead):
    lead.world.promote("./ship prod")
    lead.cli("pause")
    files = [lead.world.file, *(path for path in lead.world.paths.state.rglob("*") if path.is_file())]
    assert {"state.db", "state.db-wal", "log.jsonl"} <= {path.name for path in files}
    assert [path.name for path in files if path.stat().st_mode & 0o077] == []


@pytest.mark.parametrize(
    ("step", "goes"),
    [("npm run generate", True), ("service postgresql start", False), ("./bin/seed /opt/bigbank/a.sql", False)],
)
def test_a_step_to_run_first_goes_only_if_it_is_the_projects_own(lead, step, goes):
    put(lead.world.project / "package.json", '{"scripts": {"generate": "prisma generate", "test": "jest"}}')
    put(lead.world.project / "bin/seed", "#!/bin/sh\n")
    for session in ("one", "two", "three"):
        lead.world.fail("npm test", session, error="Error: the client is not ready", code=2)
        lead.world.succeed(step, session)
        lead.world.succeed("npm test", session, output="Tests: 3 passed, 3 total")
    assert step in lead.world.digest()
    text = committed(lead)
    assert (step in text, lead.world.file.exists() and step in lead.cli("share", "--json").stdout) == (goes, goes)
