"""Where the SQLite library and the folders differ from one system to another."""

import contextlib
import sqlite3
import sys
from pathlib import Path, PureWindowsPath

import platformdirs
import pytest
from platformdirs.macos import MacOS

from dejavu.core import DejavuError
from dejavu.core._paths import Paths
from dejavu.core._sqlite import sqlite_uri
from dejavu.core._store import Store
from tests.wired import posix_only, put

CLONE = Path(__file__).parents[2]


@pytest.fixture
def old_sqlite(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 33, 0))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.33.0")


def test_an_old_sqlite_stops_the_installer_before_it_writes(cli, world, old_sqlite):
    assert "needs SQLite 3.34 or newer" in cli("install", "claude", code=1).stderr
    assert list(world.sandbox.home.iterdir()) == []


def test_an_old_sqlite_is_named_by_whatever_opens_the_store(old_sqlite, tmp_path):
    for store in (Store.open(Paths.locate(tmp_path)), Store.in_memory()):
        with pytest.raises(DejavuError, match=r"needs SQLite 3\.34"), store.transaction():
            pass


def test_an_old_sqlite_stops_the_bootstrap_before_it_builds(sandbox):
    code = (
        "import runpy, sqlite3; sqlite3.sqlite_version_info = (3, 33, 0)\n"
        f"runpy.run_path({str(CLONE / 'installers/bootstrap.py')!r}, run_name='__main__')"
    )
    done = sandbox.run(sys.executable, "-c", code, check=False)
    assert done.returncode == 1
    assert "needs SQLite 3.34" in done.stderr
    assert list(sandbox.home.iterdir()) == []


@posix_only
def test_sqlite_opens_a_network_path(tmp_path):
    """POSIX reads //tmp/x as /tmp/x, so here a folder can stand for the server."""
    file = put(tmp_path / "zoë 100% #1?" / "state.db", b"")
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.execute("PRAGMA user_version = 7")
    for path in (file, PureWindowsPath(f"/{file}")):
        with contextlib.closing(sqlite3.connect(sqlite_uri(path, "mode=ro"), uri=True)) as database:
            assert database.execute("PRAGMA user_version").fetchone() == (7,)


def test_a_drive_stays_in_the_path():
    assert sqlite_uri(PureWindowsPath(r"C:\a b\x.db"), "mode=ro") == "file:///C:/a%20b/x.db?mode=ro"


@posix_only
class TestMacOS:
    @pytest.fixture
    def library(self, monkeypatch, tmp_path):
        monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
        monkeypatch.setattr(sys, "platform", "darwin")
        monkeypatch.delenv("DEJAVU_HOME")
        monkeypatch.setenv("HOME", str(tmp_path))
        monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
        return tmp_path / "Library/Application Support/dejavu"

    def test_the_xdg_variables_are_respected(self, library, tmp_path):
        assert Paths.locate() == Paths(tmp_path / "config/dejavu", tmp_path / "state/dejavu")

    def test_a_store_from_before_they_were_is_not_left_behind(self, library, tmp_path):
        put(library / "state.db", b"")
        assert Paths.locate() == Paths(library, library)
        put(tmp_path / "state/dejavu/state.db", b"")
        assert Paths.locate().state == tmp_path / "state/dejavu"
