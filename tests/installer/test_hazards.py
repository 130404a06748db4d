"""Faults that other hook plugins' installers have had. Each test runs the command that was written, in a shell."""

import json
import os
import shutil
import sys

import pytest

from tests.in_process import InProcess
from tests.wired import (
    SHELL_HOSTS,
    USER_FILES,
    call_hook,
    gate_command,
    handlers_in,
    hooks_in,
    posix_only,
    put,
    second_environment,
    teach,
    tree,
)

pytestmark = posix_only
THEIRS = {"matcher": "Bash", "hooks": [{"type": "command", "command": "lint --quick"}]}


@pytest.fixture
def cli(sandbox, monkeypatch, capsys):
    """With the store in its default place."""
    return InProcess(sandbox, monkeypatch, capsys)


def assert_reminds(sandbox, host, path, **options):
    teach(sandbox)
    assert "[dejavu] REMINDER" in call_hook(sandbox, host, gate_command(path), **options).stdout


def stamps(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*")}


def test_other_settings_survive_and_a_second_install_writes_nothing(sandbox, cli):
    before = {"permissions": {"allow": ["Bash(ls)"]}, "hooks": {"PreToolUse": [THEIRS], "FutureEvent": [{"x": 1}]}}
    settings = put(sandbox.home / ".claude/settings.json", json.dumps(before, indent=2))
    cli("install", "claude")
    after = json.loads(settings.read_bytes())
    assert after["permissions"] == before["permissions"]
    assert after["hooks"]["FutureEvent"] == [{"x": 1}]
    assert after["hooks"]["PreToolUse"][0] == THEIRS
    counts = {event: len(ours) for event, ours in handlers_in(settings).items()}
    assert (counts.pop("FutureEvent"), set(counts.values())) == (0, {1})
    written = stamps(sandbox.root)
    assert "Nothing to change" in cli("install", "claude").stdout
    assert stamps(sandbox.root) == written
    assert_reminds(sandbox, "claude", settings)


@pytest.mark.parametrize("verb", ["install", "uninstall"])
def test_broken_settings_are_left_alone_and_named(sandbox, cli, verb):
    settings = put(sandbox.home / ".claude/settings.json", '{\n"model": "x",')
    before = tree(sandbox.home)
    done = cli(verb, "claude", code=1)
    assert f"{settings}, line 2" in done.stderr
    assert tree(sandbox.home) == before


def test_a_byte_order_mark_is_kept_and_never_added(sandbox, cli):
    marked = put(sandbox.home / ".claude/settings.json", '\ufeff{"model": "x"}')
    cli("install", "claude", "codex")
    assert marked.read_bytes().startswith(b'\xef\xbb\xbf{"model"')
    assert (sandbox.home / ".codex/hooks.json").read_bytes().startswith(b"{")
    assert_reminds(sandbox, "claude", marked)


def test_the_files_style_is_kept_and_uninstalling_gives_back_its_bytes(sandbox, cli):
    head, tail = '{\r\n\t// mine\r\n\t"name": "é",\r\n\t"list": [1, 2],'.encode(), b"\r\n}"
    settings = put(sandbox.home / ".gemini/settings.json", head + tail)
    before = tree(sandbox.home)
    assert "Remove the trailing commas" in cli("install", "gemini").stdout
    added = settings.read_bytes().removeprefix(head).removesuffix(tail)
    assert added.startswith(b'\r\n\t"hooks": {\r\n\t\t"SessionStart"')
    assert added.endswith(b"\r\n\t},")
    assert added.count(b"\n") == added.count(b"\r\n\t")
    assert_reminds(sandbox, "gemini", settings)
    cli("uninstall", "gemini")
    assert tree(sandbox.home) == before


def linked_settings(sandbox):
    real = put(sandbox.home / "dotfiles/claude.json", "{}\n")
    (sandbox.home / ".claude").mkdir()
    (sandbox.home / ".claude/settings.json").symlink_to("../dotfiles/claude.json")
    return real


def test_a_link_stays_and_its_target_is_updated(sandbox, cli):
    real = linked_settings(sandbox)
    real.chmod(0o600)
    cli("install", "claude")
    assert (sandbox.home / ".claude/settings.json").is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert_reminds(sandbox, "claude", real)


def test_read_only_settings_give_the_entry_to_add_by_hand_and_other_hosts_go_on(sandbox, cli):
    real = linked_settings(sandbox)
    real.chmod(0o444)
    done = cli("install", "claude", "cursor", code=1)
    assert tree(sandbox.home / ".claude") == {"settings.json": b"{}\n"}
    assert_reminds(sandbox, "cursor", sandbox.home / ".cursor/hooks.json")
    assert_reminds(sandbox, "claude", put(sandbox.root / "by-hand.json", done.stderr[done.stderr.index("{") :]))


@pytest.mark.parametrize(
    ("host", "variable", "file"),
    [
        ("claude", "CLAUDE_CONFIG_DIR", "settings.json"),
        ("codex", "CODEX_HOME", "hooks.json"),
        ("copilot", "COPILOT_HOME", "hooks/dejavu.json"),
        ("crush", "XDG_CONFIG_HOME", "crush/crush.json"),
        ("gemini", "GEMINI_CLI_HOME", ".gemini/settings.json"),
    ],
)
def test_a_moved_config_folder_is_used_and_no_default_one_appears(sandbox, cli, host, variable, file):
    env = {variable: "~/work-profile"}
    cli("install", host, env=env)
    assert {path.partition("/")[0] for path in tree(sandbox.home)} == {"work-profile"}
    command = gate_command(sandbox.home / "work-profile" / file)
    cli("uninstall", host, env=env)
    assert tree(sandbox.home) == {}
    teach(sandbox)
    assert "[dejavu] REMINDER" in call_hook(sandbox, host, command).stdout


def test_an_empty_variable_means_unset(sandbox, cli):
    cli("install", "claude", env={"CLAUDE_CONFIG_DIR": ""})
    assert_reminds(sandbox, "claude", sandbox.home / ".claude/settings.json")


@pytest.mark.parametrize("scope", [[], ["--project"]])
def test_an_awkward_home_is_quoted_for_every_shell(sandbox, scope):
    home = sandbox.root / 'zoë o\'k $x `y` "z"'
    sandbox.env["HOME"] = str(home)
    sandbox.run(second_environment(home / "env"), "-m", "dejavu.cli", "install", "cursor", *scope)
    hooks = (sandbox.project if scope else home) / ".cursor/hooks.json"
    for shell in filter(None, map(shutil.which, ("dash", "bash", "zsh"))):
        assert_reminds(sandbox, "cursor", hooks, shell=shell)


def test_the_payload_reaches_the_hook_as_a_here_document_too(sandbox, cli):
    cli("install", "cursor")
    teach(sandbox)
    command = gate_command(sandbox.home / ".cursor/hooks.json") + " <<END\n$(cat)\nEND"
    assert "[dejavu] REMINDER" in call_hook(sandbox, "cursor", command).stdout


def test_cursor_gets_json_even_when_there_is_no_verdict(sandbox, cli):
    cli("install", "cursor")
    assert call_hook(sandbox, "cursor", gate_command(sandbox.home / ".cursor/hooks.json")).stdout == "{}\n"


def test_the_guard_lets_debug_output_through(sandbox, cli):
    cli("install", "claude")
    command = gate_command(sandbox.home / ".claude/settings.json")
    assert "dejavu" in call_hook(sandbox, "claude", command, env={"DEJAVU_DEBUG": "1"}).stderr


def test_the_command_needs_no_path_and_outlives_an_upgrade_of_python(sandbox):
    python = second_environment(sandbox.root / "env")
    versioned = python.with_name(f"python3.{sys.version_info.minor}")
    sandbox.run(versioned, "-m", "dejavu.cli", "install", "claude")
    versioned.unlink()
    python.unlink()
    python.symlink_to(os.path.realpath(sys.executable))
    settings = sandbox.home / ".claude/settings.json"
    assert gate_command(settings).split("; ")[1].startswith(f"{python} ")
    assert_reminds(sandbox, "claude", settings, env={"PATH": "/nowhere"})


@pytest.mark.parametrize("gone", ["share/dejavu/hook.py", "bin/python"])
def test_calls_go_through_quietly_when_the_environment_is_gone(sandbox, gone):
    sandbox.run(second_environment(sandbox.root / "env"), "-m", "dejavu.cli", "install", *SHELL_HOSTS)
    (sandbox.root / "env" / gone).unlink()
    for host in SHELL_HOSTS:
        for (handler,) in handlers_in(sandbox.home / USER_FILES[host]).values():
            done = call_hook(sandbox, host, handler.get("bash") or handler["command"])
            assert (done.stdout, done.stderr) == ("{}\n" if host == "cursor" else "", "")


def test_a_teammate_without_dejavu_gets_no_personal_path_and_no_denial(sandbox, cli):
    settings = put(sandbox.project / ".gemini/settings.json", "{}\n")
    sandbox.run("git", "add", ".")
    cli("install", "gemini", "--project")
    assert sys.prefix not in settings.read_text()
    assert str(sandbox.root) not in settings.read_text()
    assert_reminds(sandbox, "gemini", settings)
    done = call_hook(sandbox, "gemini", gate_command(settings), env={"HOME": str(sandbox.root / "teammate")})
    assert (done.stdout, done.stderr) == ("", "")


def test_entries_are_known_by_their_command_after_the_host_has_rewritten_them(sandbox, cli):
    cli("install", "gemini")
    settings = sandbox.home / ".gemini/settings.json"
    hooks = hooks_in(settings)
    for (entry,) in hooks.values():
        del entry["hooks"][0]["name"]
    del hooks["AfterTool"]
    put(settings, json.dumps({"hooks": hooks, "theme": "dark"}, sort_keys=True))
    cli("install", "gemini")
    assert [len(entries) for entries in hooks_in(settings).values()] == [1] * 5
    assert_reminds(sandbox, "gemini", settings)
    cli("uninstall", "gemini")
    assert json.loads(settings.read_bytes()) == {"theme": "dark"}


def test_codex_hooks_keep_their_positions_and_the_user_is_told_to_approve(sandbox, cli):
    stale = {"hooks": [{"type": "command", "command": "/old/bin/python /old/share/dejavu/hook.py codex"}]}
    before = {"PreToolUse": [THEIRS, THEIRS], "PostToolUse": [THEIRS, stale, THEIRS]}
    path = put(sandbox.home / ".codex/hooks.json", json.dumps({"hooks": before}))
    said = cli("install", "codex").stdout
    assert "Codex skips these hooks until you approve them" in said
    assert "Installed" not in said
    assert [entry == THEIRS for entry in hooks_in(path)["PreToolUse"]] == [True, True, False]
    assert [entry == THEIRS for entry in hooks_in(path)["PostToolUse"]] == [True, False, True]
    assert "/old/bin/python" not in path.read_text()
    assert_reminds(sandbox, "codex", path)


@pytest.mark.parametrize(
    ("host", "event", "shape"),
    [
        ("claude", "PreToolUse", {"type": "command", "command": None, "timeout": 10}),
        ("codex", "PreToolUse", {"type": "command", "command": None, "timeout": 10}),
        ("gemini", "BeforeTool", {"type": "command", "name": "dejavu", "command": None, "timeout": 10_000}),
        (
            "copilot",
            "preToolUse",
            {"type": "command", "matcher": "bash|powershell|edit|create|apply_patch", "bash": None, "timeoutSec": 10},
        ),
        ("cursor", "preToolUse", {"matcher": "^(Shell|Write)$", "command": None, "timeout": 10}),
    ],
)
def test_each_host_gets_its_own_shape_and_unit(sandbox, host, event, shape):
    sandbox.run(sandbox.scripts / f"dejavu-{host}", "install")
    path = sandbox.home / USER_FILES[host]
    assert handlers_in(path)[event] == [{key: value or gate_command(path) for key, value in shape.items()}]
    assert json.loads(path.read_bytes()).get("version") == (1 if host in ("copilot", "cursor") else None)
    assert_reminds(sandbox, host, path)
