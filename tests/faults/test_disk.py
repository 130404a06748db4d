"""A disk that is full or read-only, and files that are damaged or newer."""

import contextlib
import json
import shutil
import sqlite3
import subprocess
from pathlib import Path

import pytest

from tests.core.fixes.lesson import teach
from tests.hooks import snapshot


@pytest.fixture
def mount(hooks):
    """Mount something that only the hooks see. Returns the folder as they see it."""
    if not shutil.which("nsenter") or subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
        pytest.skip("needs a mount namespace")
    with subprocess.Popen(["unshare", "-rm", "cat"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as held:
        held.stdin.write(b"\n")
        held.stdout.readline()
        hooks.wrapper = ["nsenter", f"--target={held.pid}", "--user", "--mount", "--preserve-credentials"]

        def mount(*words):
            subprocess.run([*hooks.wrapper, "mount", *words], check=True)
            return Path(f"/proc/{held.pid}/root{words[-1]}")

        yield mount


def fill(folder):
    with contextlib.suppress(OSError), (folder / "ballast").open("wb", buffering=0) as ballast:
        while True:
            ballast.write(bytes(4096))
    return folder / "ballast"


@pytest.mark.parametrize("has_store", [False, True])
def test_a_read_only_home_gives_no_verdict_and_starts_no_engine(hooks, mount, has_store):
    home = hooks.world.sandbox.home
    if has_store:
        hooks.world.promote("deploy now")
        hooks.world.store.close()
    before = snapshot(home)
    mount("--bind", "-o", "ro", home, home)
    hooks.env["DEJAVU_RESIDENT"] = "1"
    assert [hooks.say(hooks.before("deploy now")), hooks.say(hooks.failure("deploy now"))] == ["", ""]
    assert (hooks.engines(), snapshot(home)) == ([], before)
    status = hooks.world.sandbox.run(*hooks.wrapper, hooks.world.sandbox.scripts / "dejavu", "status", "--json")
    assert json.loads(status.stdout)


@pytest.mark.parametrize("resident", ["0", "1"], ids=["fallback", "socket"])
def test_a_full_disk_loses_nothing_that_was_stored(hooks, mount, resident):
    disk = mount("-t", "tmpfs", "-o", "size=2m", "tmpfs", hooks.world.sandbox.home)
    hooks.env["DEJAVU_RESIDENT"] = resident
    hooks.say(hooks.failure("deploy now", "one"))
    hooks.say(hooks.failure("deploy now", "one"))
    ballast = fill(disk)
    assert hooks.say(hooks.failure("deploy now", "two")) == ""
    ballast.unlink()
    hooks.say(hooks.failure("deploy now", "two"))
    assert "3 failures" in hooks.say(hooks.before("deploy now"))
    assert not list(disk.rglob("*.corrupt-*"))


def test_on_a_full_disk_the_engine_still_rewrites_but_never_denies(hooks, mount):
    home, copy = hooks.world.sandbox.home, hooks.world.sandbox.root / "copy"
    teach(hooks.world, "pytest a", "bash: pytest: command not found", "uv run pytest a")
    hooks.world.promote("deploy now")
    hooks.world.store.close()
    shutil.copytree(home, copy)
    disk = mount("-t", "tmpfs", "-o", "size=2m", "tmpfs", home)
    shutil.copytree(copy, disk, dirs_exist_ok=True)
    hooks.env |= {"DEJAVU_AUTOFIX": "1", "DEJAVU_RESIDENT": "1"}
    hooks.say(hooks.event("Stop"))
    assert "REMINDER" in hooks.say(hooks.before("deploy now", "before it is full"))
    fill(disk)
    assert hooks.say(hooks.before("deploy now")) == ""
    assert "RAN: uv run pytest b" in hooks.say(hooks.before("pytest b"))


def test_a_read_only_project_still_gets_its_gates(hooks, mount):
    mount("--bind", "-o", "ro", hooks.cwd, hooks.cwd)
    hooks.world.fail("deploy now", "one")
    hooks.world.fail("deploy now", "one")
    hooks.say(hooks.failure("deploy now", "two"))
    assert "REMINDER" in hooks.say(hooks.before("deploy now"))


def test_a_log_that_cannot_be_written_does_not_swallow_a_denial(either):
    either.world.promote("deploy now")
    either.world.paths.log.unlink()
    either.world.paths.log.mkdir()
    assert "REMINDER" in either.say(either.before("deploy now"))


@pytest.mark.parametrize("damage", [lambda _: b"not a database\n" * 500, lambda old: old[:5000]], ids=["junk", "cut"])
def test_a_damaged_database_is_set_aside_with_its_bytes(either, damage):
    database = either.world.paths.database
    either.world.promote("deploy now")
    either.say(either.before("ls"))
    with contextlib.closing(sqlite3.connect(database)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    either.world.store.close()
    database.write_bytes(damaged := damage(database.read_bytes()))
    assert either.say(either.before("deploy now")) == ""
    assert damaged in [path.read_bytes() for path in database.parent.glob("*.corrupt-*")]
    either.say(either.failure("ship it"))
    assert either.failures() == 1


def test_a_truncated_gates_file_is_set_aside_and_rebuilt(either):
    either.world.promote("deploy now")
    either.world.file.write_bytes(cut := either.world.file.read_bytes()[:60])
    assert either.say(either.before("deploy now")) == ""
    assert [path.read_bytes() for path in either.world.file.parent.glob("*.corrupt-*")] == [cut]
    assert "REMINDER" in either.say(either.before("deploy now"))
    assert either.world.entries()


def test_files_of_a_newer_format_are_left_alone(either):
    world = either.world
    world.promote("deploy now")
    world.file.write_text(newer := '{"format": 2, "rules": {}}')
    assert either.say(either.failure("deploy now")) == ""
    assert world.file.read_text() == newer
    world.file.unlink()
    with world.store.transaction() as database:
        database.execute("PRAGMA user_version = 99")
        before = list(database.iterdump())
    assert either.say(either.failure("deploy now")) == ""
    assert list(database.iterdump()) == before
    assert ["newer dejavu" in reason for reason in either.degraded()] == [True, True]


def test_a_working_folder_that_was_deleted_does_no_harm(either):
    either.world.promote("deploy now")
    command = f"mkdir gone; cd gone; rmdir ../gone; {either.command}"
    assert "REMINDER" in either.say(either.before("deploy now"), command=command)
