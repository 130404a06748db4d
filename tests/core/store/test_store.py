import shutil

import pytest

from dejavu.core import DejavuError
from dejavu.core._store import EventLog, Store, event_log
from tests.wired import posix_only

SECRET = "sk-ant-api03-" + "Ab1" * 10


def test_no_secret_reaches_any_file(world):
    for session in ("a", "a", "b"):
        world.fail(f"ship --token={SECRET} prod", session, error=f"error: {SECRET} was refused\x1b[31m")
        world.succeed(f"pip install x --index-url https://me:{SECRET}@example.com", session)
    world.store.notebook(lambda: world.now).put(f"job {SECRET}", f"API_KEY={SECRET} ship", 60)
    assert world.entries()
    for path in world.sandbox.root.rglob("*"):
        assert not path.is_file() or SECRET.encode() not in path.read_bytes()


def test_a_failed_transaction_leaves_neither_evidence_nor_log(world):
    def interrupted():
        with world.store.transaction():
            world.promote("ship prod")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert (world.gates(), world.events(), world.file.exists()) == ([], [], False)


def test_a_gate_stays_indexed_and_stored_whole_through_firings_that_do_and_do_not_retire_it(world):
    key = world.promote("ship prod")
    for number in range(1, world.settings.taught_reminders + 1):
        assert "REMINDER" in world.attempt("ship prod", f"session {number}").message
        remembered = world.gate(key)
        world.store.close()
        assert (world.gate(key), remembered.record.reminders) == (remembered, number)
        with world.store.transaction():
            (scoped,) = world.store.gates.everywhere(key)
            assert world.store.gates.is_indexed(*scoped)
    assert remembered.phase == "taught"


def test_a_newer_database_is_left_alone(world):
    with world.store.transaction() as db:
        db.execute("PRAGMA user_version = 99")
    world.store.close()
    content = world.paths.database.read_bytes()
    with pytest.raises(DejavuError, match="newer dejavu"):
        world.fail("ship prod")
    assert world.paths.database.read_bytes() == content


@posix_only
def test_an_open_store_notices_that_its_folder_was_removed(world):
    world.fail("ship prod", error="")
    shutil.rmtree(world.paths.state)
    world.fail("announce all", error="")
    world.store.close()
    assert [gate.pattern.text for gate in world.gates()] == ["announce all"]


@posix_only
def test_an_open_store_does_not_write_over_bytes_that_replaced_it(world):
    world.fail("ship prod")
    world.paths.database.write_bytes(b"precious " * 100)
    with pytest.raises(DejavuError, match="not a database"):
        world.fail("ship prod")
    assert [path.read_bytes() for path in world.paths.state.glob("*.corrupt-*Z")] == [b"precious " * 100]
    assert world.promote("ship prod")


def test_a_damaged_record_is_set_aside_and_comes_back_from_the_file(world):
    key = world.promote("ship prod")
    with world.store.transaction() as db:
        db.execute("UPDATE gates SET data = 'garbage' WHERE key = ?", (key,))
    assert world.attempt("ship prod").action == "none"
    assert [path.read_bytes() for path in world.paths.state.glob("*.corrupt-*")] == [b"garbage"]
    world.store.close()
    world.store = Store.open(world.paths)
    world.digest()
    assert (world.gate(key).listed, len(world.entries())) == (True, 1)


def test_gates_work_when_their_file_cannot_be_written(world):
    world.file.parent.touch()
    world.promote("ship prod")
    assert world.attempt("ship prod").action == "deny"
    assert "cannot write" in world.events("degraded")[0]["reason"]


def test_a_log_that_cannot_be_written_swallows_no_denial(world):
    world.promote("ship prod")
    world.paths.log.unlink()
    world.paths.log.mkdir()
    assert world.attempt("ship prod").action == "deny"


def test_the_log_rotates_and_a_torn_line_costs_only_itself(world, monkeypatch):
    monkeypatch.setattr(event_log, "ROTATE_BYTES", 1_000)
    log = EventLog(world.paths)
    for number in range(100):
        log.append("detected", world.now, number=number)
    log.write(b'{"ts": "torn')
    log.append("detected", world.now, number=100)
    numbers = [event["number"] for event in log.read()]
    assert numbers == list(range(numbers[0], 101))
    assert 1_000 < sum(file.stat().st_size for file in log.files) < 2_400
