"""Whatever this release writes into a `gates.json`, the first release reads it and leaves it whole."""

import json
from dataclasses import replace

import pytest

from dejavu.core._lifecycle.machine import new_gate
from dejavu.core._model.gates import COMMAND, Correction, Pattern, fingerprint
from dejavu.core._project.workspace import Disk
from tests.sandbox import Sandbox


@pytest.fixture
def written(world):
    """Gates of each sort that the first release did not have, beside one that it did."""
    scope = Disk(None).locate(str(world.project)).project.id
    with world.store.transaction():
        for tool in ("mcp", "fetch", "a-frameworks-own-tool"):
            pattern = Pattern(fingerprint(tool), COMMAND, tool, f"{tool} subject", ceiling="reminding")
            gate = new_gate(pattern, Correction(f"About {tool}.", "user", knows_fix=True), world.now)
            world.store.gates.put(scope, replace(gate, phase="active", listed=True))
    for session in ("one", "two", "three"):
        world.fail("python a.py", session, error="bash: python: command not found", code=127)
        world.succeed("python3 a.py", session)
        world.fail("pytest -q", session, error="bash: pytest: command not found", code=127)
        world.succeed("uv run pytest -q", session, output="3 passed in 0.1s")
    return world.promote("./ship prod")


@pytest.mark.parametrize("is_shared", [True, False])
def test_it_reads_the_file_and_its_own_rewrite_loses_nothing(world, cli, written, old_programs, tmp_path, is_shared):
    if is_shared:
        cli("share")
    before = json.loads(world.file.read_bytes())
    assert len(before["other_gates"]) == 3
    assert "fix" in {entry["kind"] for entry in before["gates"]}
    assert ("recipes" in before, any("fix" in entry for entry in before["gates"])) == (is_shared, is_shared)
    (root := tmp_path / "teammate").mkdir()
    teammate = Sandbox(root, old_programs)
    teammate.project = world.project
    assert {gate["key"] for gate in teammate.dejavu_json("gates")} == {entry["key"] for entry in before["gates"]}
    teammate.dejavu("correct", written, "From the teammate.", "--user")
    teammate.dejavu("doctor", "--repair", check=False)
    next(entry for entry in before["gates"] if entry["key"] == written)["correction"] = "From the teammate."
    assert json.loads(world.file.read_bytes()) == before
    assert list(tmp_path.rglob("*.corrupt-*")) == []
    assert cli.json("show", written)["correction"] == "From the teammate."
