"""An upgrade of the store loses nothing, wherever it is killed, and its private copy does not outlast it."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import sqlite3
import sys

import pytest

from dejavu.core import DejavuError
from dejavu.core._store import Store, upgrade_copy
from dejavu.core._store.schema import FORMAT
from tests.formats.unpack import open_old_store, rows
from tests.wired import posix_only

pytestmark = [posix_only, pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")]

STAMP = re.compile(r"\d+:\d+:\d{10,}:\d{10,}")
RANDOM_ID = re.compile(r"\b[0-9a-f]{32}\b")
CHANGES_FILES = ("os.rename", "os.remove", "os.truncate")


@pytest.fixture(params=["whole_1", "whole_2"])
def old(world, monkeypatch, request):
    return open_old_store(world, request.param, monkeypatch)


def first_hook(world):
    with contextlib.closing(world.store):
        world.keeper.session_started("new", str(world.project))


def watch(notice):
    """Have `notice(is_decisive)` called before each change of a file, and before and during each SQL statement."""
    connect = sqlite3.connect

    def watched(*words, **options):
        connection = connect(*words, **options)
        connection.set_trace_callback(lambda text: notice(text.startswith(("BEGIN", "COMMIT", "VACUUM"))))
        connection.set_progress_handler(lambda: notice(False), 1_000)
        return connection

    sqlite3.connect = watched
    sys.addaudithook(lambda event, _: event in CHANGES_FILES and notice(True))


def in_a_process(world, kill_at=None):
    """Run the first hook, up to a point: whether that is a decisive one, and how many such come before it.

    Returns, for each point that it passed, whether that is a decisive one.
    """
    passed = world.sandbox.root.with_suffix(".points")
    if not (pid := os.fork()):
        try:
            record = os.open(passed, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
            counts = (itertools.count(), itertools.count())

            def notice(is_decisive):
                if (is_decisive, next(counts[is_decisive])) == kill_at:
                    os.kill(os.getpid(), signal.SIGKILL)
                os.write(record, bytes([is_decisive]))

            watch(notice)
            first_hook(world)
            os._exit(0)
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) == (-signal.SIGKILL if kill_at else 0)
    return passed.read_bytes()


def stored(world):
    """Each row of the database, and each line of every other file. A line of the log may have been written twice."""
    with contextlib.closing(sqlite3.connect(world.paths.database)) as database:
        # What a session was told is in the notebook and in these counts, and the second hook tells it again.
        dump = (row for row in database.iterdump() if not re.match('INSERT INTO "(notebook|effects|told_gates)"', row))
        found = {("state.db", RANDOM_ID.sub("", STAMP.sub("", row))) for row in dump}
    for file in world.sandbox.root.rglob("*"):
        if file.is_file() and file != world.paths.database and ".git" not in file.parts and file.suffix != ".tmp":
            found |= {(RANDOM_ID.sub("", str(file)), line) for line in (b"", *file.read_bytes().splitlines())}
    return found


@pytest.mark.parametrize("others", [10, pytest.param(300, marks=pytest.mark.stress)])
def test_a_kill_at_any_point_loses_nothing(old, others):
    root = old.sandbox.root
    for folder in root.glob("*/.git/hooks"):
        shutil.rmtree(folder)
    untouched = shutil.copytree(root, root.with_suffix(".untouched"))

    def start_over():
        shutil.rmtree(root)
        shutil.copytree(untouched, root)

    start_over()
    points = in_a_process(old)
    first_hook(old)
    expected, copies = stored(old), 0
    # How long SQLite works on a statement varies a little, so the last of the other points may not come again.
    minor = [(False, (points.count(False) - 10) * number // others) for number in range(others)]
    for point in [(True, number) for number in range(points.count(True))] + minor:
        start_over()
        in_a_process(old, kill_at=point)
        for copy in old.paths.state.glob("state.db.*"):
            assert copy.stat().st_mode & 0o077 == 0
            copies += 1
        # The first of these takes in a gate file that was written just before the kill, and the second settles it.
        first_hook(old)
        first_hook(old)
        assert stored(old) == expected, f"killed at {point}"
    assert copies > others // 2


def test_the_copy_is_the_old_store_and_goes_when_the_contents_are_upgraded(old):
    copy, query = upgrade_copy.copy_of(old.paths.database), "SELECT * FROM gates, pragma_user_version ORDER BY 1, 2"
    before = rows(old, query)
    with old.store.transaction():
        pass
    assert rows(old, "PRAGMA user_version") == [(FORMAT,)]
    with contextlib.closing(sqlite3.connect(copy)) as database:
        assert database.execute(query).fetchall() == before
    first_hook(old)
    assert [file.name for file in old.paths.state.glob("state.db*")] == ["state.db"]


def break_an_index(database):
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.executescript(
            "PRAGMA writable_schema = ON;"
            "UPDATE sqlite_master SET sql = replace(sql, 'gate, scope', 'scope, gate') WHERE name = 'variants_by_gate'"
        )


@pytest.mark.parametrize("damage", [break_an_index, lambda database: database.write_text("overwritten" * 100)])
def test_a_store_that_is_damaged_during_its_upgrade_comes_back_from_the_copy(old, damage):
    with contextlib.closing(old.store), old.store.transaction():
        pass
    damage(old.paths.database)
    old.store = Store.open(old.paths)
    with pytest.raises(DejavuError):
        first_hook(old)
    assert "EVIDENCE: 4 failures" in old.attempt("./upload --channel stable handbook.tar.gz").message
    assert not upgrade_copy.copy_of(old.paths.database).exists()


def test_a_store_that_cannot_be_copied_is_not_upgraded(old):
    upgrade_copy.copy_of(old.paths.database).mkdir()
    before = rows(old, "PRAGMA user_version")
    with pytest.raises(OSError, match="before-upgrade"):
        first_hook(old)
    assert rows(old, "PRAGMA user_version") == before
    assert not old.paths.database.with_name("state.db.copying").exists()


def test_a_command_that_only_reports_makes_no_copy(old, cli):
    cli("gates", cwd=old.project)
    assert [file.name for file in old.paths.state.glob("state.db*")] == ["state.db"]
