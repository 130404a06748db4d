"""A store of each released format still opens whole. These files are never regenerated: add a folder instead."""

import contextlib
import json
import sqlite3
from pathlib import Path

import pytest

from tests.wired import posix_only, put

WRITTEN_BY_A_PERSON = "995523ad8f81"


@posix_only
@pytest.mark.parametrize("folder", sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name)
def test_its_gates_fire_with_their_evidence(world, folder):
    expected = json.loads((folder / "expected.json").read_bytes())
    put(world.paths.global_gates, (folder / "gates.json").read_bytes())
    with contextlib.closing(sqlite3.connect(put(world.paths.database, b""))) as database:
        database.executescript((folder / "state.sql").read_text("utf-8"))
    world.now, world.project = expected["now"], Path(expected["folder"])
    for call in expected["calls"]:
        decision = world.attempt(call["command"], call["session"])
        assert decision.key == call["key"]
        assert decision.message.startswith(f"[dejavu] {call['verdict']}")
        assert f"EVIDENCE: {call['failures']} failures" in decision.message
        # An upgrade may reword or withdraw what dejavu itself wrote.
        if call["key"] == WRITTEN_BY_A_PERSON:
            assert f"CORRECTION: {call['correction']}\n" in decision.message
    assert world.events("quarantined") == []
