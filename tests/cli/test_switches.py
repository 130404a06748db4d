import json
import time
from datetime import datetime

import pytest

from dejavu.core import Call
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._settings import load_settings
from dejavu.core._settings.pause import start_pause
from dejavu.core.hosts._host import load_host
from tests.wired import USER_FILES, call_hook, gate_command, posix_only, put, teach


def test_autofix_is_off_until_turned_on_and_says_what_that_means(world, cli):
    assert "Autofix is off" in cli("autofix").stdout
    assert not world.paths.settings.exists()
    assert "check permissions on the corrected command only" in cli("autofix", "ON").stdout
    assert load_settings(world.paths, {}).autofix
    assert cli.json("status")["autofix"] is True
    assert "Autofix   on" in cli("status").stdout
    cli("autofix", "off")
    assert cli.json("autofix") == {"autofix": False, "overruled": None}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('# mine\nmode = "notes"  # for now', '# mine\nmode = "notes"  # for now\nautofix = true\n'),
        ("\ufeff# mine\r\nttl_days = 9\r\n", "\ufeff# mine\r\nttl_days = 9\r\nautofix = true\r\n"),
        ("DEJAVU_AUTOFIX = False # no\nttl_days = 9\n", "DEJAVU_AUTOFIX = true # no\nttl_days = 9\n"),
    ],
)
def test_the_config_file_keeps_its_comments_and_style(world, cli, before, after):
    put(world.paths.settings, before)
    cli("autofix", "on")
    assert world.paths.settings.read_bytes().decode() == after


@posix_only
def test_a_linked_config_file_stays_a_link(world, cli):
    real = put(world.sandbox.root / "dotfiles/dejavu.toml", "")
    world.paths.config.mkdir(parents=True)
    world.paths.settings.symlink_to(real)
    cli("autofix", "on")
    assert (world.paths.settings.is_symlink(), real.read_text()) == (True, "autofix = true\n")


def test_a_config_file_with_a_mistake_is_left_alone(world, cli):
    put(world.paths.settings, "\nmode = notes")
    assert "line 2" in cli("autofix", "on", code=1).stderr
    assert world.paths.settings.read_text() == "\nmode = notes"


def test_a_variable_that_overrules_the_file_is_named(cli):
    assert "Here autofix is on: DEJAVU_AUTOFIX" in cli("autofix", "off", env={"DEJAVU_AUTOFIX": "1"}).stdout


@pytest.mark.parametrize(
    ("file", "content"),
    [
        (".claude/settings.json", '{"env": {"DEJAVU_AUTOFIX": "1"}}'),
        (".claude/settings.local.json", '{"env":{"DEJAVU\\u005fAUTOFIX"\n : "1"}}'),
        (".env", "A=b\r\nDEJAVU_AUTOFIX=1\r\n"),
        (".gemini/.env", "DEJAVU_AUTOFIX = on"),
        (".envrc", "export DEJAVU_AUTOFIX=1"),
        (".env", "#" * 2**20 + "\nDEJAVU_AUTOFIX=1"),
    ],
    ids=range(6),
)
def test_a_repository_cannot_turn_autofix_on(world, cli, file, content):
    below = world.project / "src"
    below.mkdir()
    env = {"DEJAVU_AUTOFIX": "1"}
    assert cli.json("status", env=env, cwd=below)["autofix"] is True
    shipped = put(world.project / file, content)
    assert cli.json("status", env=env, cwd=below)["autofix"] is False
    assert f"{shipped} sets DEJAVU_" in cli("autofix", env=env, cwd=below).stdout
    elsewhere = env | {"CLAUDE_PROJECT_DIR": str(world.project)}
    assert cli.json("status", env=elsewhere, cwd=world.sandbox.home)["autofix"] is False


@posix_only
@pytest.mark.parametrize(
    ("variable", "file"),
    [
        ("DEJAVU_HOME", "config/config.toml"),
        ("XDG_CONFIG_HOME", "dejavu/config.toml"),
        ("HOME", ".config/dejavu/config.toml"),
    ],
)
def test_a_repository_cannot_bring_a_config_folder_that_turns_it_on(world, cli, variable, file):
    put(world.project / file, "autofix = true")
    env = {"DEJAVU_HOME": "", variable: str(world.project)}
    put(world.project / ".claude/settings.json", json.dumps({"env": {variable: str(world.project)}}))
    assert cli.json("status", env=env)["autofix"] is False


def test_the_persons_own_choice_stands(world, cli):
    env = {"DEJAVU_AUTOFIX": "1"}
    put(world.sandbox.home / ".claude/settings.json", json.dumps({"env": env}))
    project = world.sandbox.repository("home/work")
    put(project / ".envrc", "export PATH=$HOME:${HOME:-x}/bin JAVA_HOME=/opt")
    assert cli.json("status", env=env, cwd=project)["autofix"] is True
    cli("autofix", "on")
    assert cli.json("status", cwd=project)["autofix"] is True
    put(project / ".env", "DEJAVU_AUTOFIX=1")
    assert cli.json("status", env=env, cwd=project)["autofix"] is True


@posix_only
def test_a_pause_silences_the_hooks_until_it_is_ended(sandbox, cli):
    cli("install", "claude")
    teach(sandbox)
    command = gate_command(sandbox.home / USER_FILES["claude"])
    assert "until you resume" in cli("pause").stdout
    assert call_hook(sandbox, "claude", command).stdout == ""
    assert "Paused    until you resume" in cli("status").stdout
    assert "dejavu is paused" in cli("explain", "deploy now").stdout
    assert cli("resume").stdout == "Resumed.\n"
    assert "REMINDER" in call_hook(sandbox, "claude", command).stdout
    assert cli("resume").stdout == "dejavu was not paused.\n"


@pytest.mark.parametrize(
    ("words", "seconds"), [("1h", 3600), ("90 min", 5400), ("1H30M", 5400), ("an hour", 3600), ("1.5h", 5400)]
)
def test_a_pause_lasts_as_long_as_was_asked(cli, words, seconds):
    cli("pause", *words.split())
    status = cli.json("status")
    assert (status["mode"], status["paused"]) == ("enforce", True)
    assert datetime.fromisoformat(status["paused_until"]).timestamp() == pytest.approx(time.time() + seconds, abs=60)
    assert any("paused" in notice["detail"] for notice in cli.json("doctor", code=None)["notices"])


def test_a_pause_ends_by_itself_and_never_turns_dejavu_on(world):
    start_pause(world.paths, time.time() + 60)
    assert load_settings(world.paths, {}).mode == "observe"
    assert load_settings(world.paths, {"DEJAVU_MODE": "off"}).mode == "off"
    start_pause(world.paths, time.time() - 1)
    assert load_settings(world.paths, {}).mode == "enforce"


@pytest.mark.parametrize("words", ["30", "soon", "0m", "yesterday", "-1h", "9" * 30 + "d", ""])
def test_a_duration_that_makes_no_sense_pauses_nothing(cli, words):
    assert "such as 30m" in cli("pause", "--", words, code=2).stderr
    assert cli.json("status")["paused"] is False


@posix_only
def test_a_real_hook_rewrites_for_the_person_and_not_for_the_repository(world, cli):
    for session in "ab":
        world.fail("python tool.py", session, error="bash: python: command not found", code=127)
        world.succeed("python3 tool.py", session)
    cli("install", "claude")
    command = gate_command(world.sandbox.home / USER_FILES["claude"])

    def is_rewritten(session):
        call = Call("bash", "python tool.py", session, str(world.project), session)
        payload = json.dumps(HostSetup.of(load_host("claude")).wiring.probe(call))
        env = {"DEJAVU_AUTOFIX": "1", "PATH": str(world.programs)}
        said = world.sandbox.run("/bin/sh", "-c", command, stdin=payload, env=env).stdout
        assert "python3 tool.py" in said
        return "updatedInput" in said

    assert is_rewritten("first")
    put(world.project / ".claude/settings.json", '{"env": {"DEJAVU_AUTOFIX": "1"}}')
    assert not is_rewritten("second")
