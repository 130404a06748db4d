import json
import shutil

import pytest

from dejavu.core._install.changes import apply
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.inspect import inspect, is_wired
from dejavu.core._install.plan import plan_install
from dejavu.core.hosts._host import load_host
from tests.wired import PROJECT_FILES, USER_FILES, hooks_in, posix_only, put, second_environment


def install(host, project=None):
    apply(plan_install(HostSetup.of(load_host(host), project)).changes)


def problems(host, project=None):
    return {problem.kind: f"{problem.detail} {problem.remedy}" for problem in inspect(load_host(host), project)}


@pytest.fixture
def answering(monkeypatch):
    """For the checks that only read files."""
    monkeypatch.setattr("dejavu.core._install.inspect.answers", lambda *_: True)


@pytest.mark.parametrize("host", ["claude", "opencode"])
def test_missing_wiring_is_mended_by_its_remedy(inside, host):
    assert not is_wired(load_host(host))
    assert f"`dejavu install {host}`" in problems(host)["missing"]
    install(host)
    assert is_wired(load_host(host))
    assert problems(host) == {}


@posix_only
@pytest.mark.parametrize(("host", "scope"), [("claude", []), ("opencode", []), ("gemini", ["--project"])])
def test_a_deleted_environment_is_found_by_running_the_hook(inside, host, scope):
    project = inside.project if scope else None
    inside.run(second_environment(inside.root / "env"), "-m", "dejavu.cli", "install", host, *scope)
    assert problems(host, project) == {}
    shutil.rmtree(inside.root / "env")
    assert " ".join(["dejavu install", host, *scope]) in problems(host, project)["dead"]
    install(host, project)
    assert problems(host, project) == {}


@pytest.mark.parametrize("host", ["cursor", "opencode"])
def test_a_command_that_came_with_a_clone_is_never_run(inside, host):
    command = f"touch {inside.root / 'ran'} # share/dejavu/hook.py"
    hooks = json.dumps({"version": 1, "hooks": {"preToolUse": [{"command": command}]}})
    bridge = f"// Runs {json.dumps(['sh', '-c', command])}"
    put(inside.project / PROJECT_FILES[host], bridge if host == "opencode" else hooks)
    assert "was not run" in problems(host, inside.project)["dead"]
    assert not (inside.root / "ran").exists()


def test_broken_settings_are_named(inside):
    settings = put(inside.home / USER_FILES["claude"], "{\n,")
    assert f"{settings}, line 2" in problems("claude")["dead"]


def test_dropped_and_repeated_entries(inside, answering):
    install("cursor")
    hooks = hooks_in(inside.home / USER_FILES["cursor"])
    hooks["postToolUse"] *= 2
    del hooks["sessionEnd"]
    put(inside.home / USER_FILES["cursor"], json.dumps({"hooks": hooks}))
    found = problems("cursor")
    assert "lacks version, sessionEnd" in found["missing"]
    assert "twice on postToolUse" in found["doubled"]
    install("cursor")
    assert problems("cursor") == {}


@pytest.mark.parametrize(
    ("host", "file", "content", "kind", "remedy"),
    [
        ("claude", ".claude/settings.json", '{"disableAllHooks": true}', "disabled", 'Remove "disableAllHooks"'),
        ("claude", ".claude/settings.json", "{} // mine", "disabled", "Remove the comments"),
        ("claude", ".claude/settings.json", '{"enabledPlugins": {"dejavu@x": true}}', "doubled", "uninstall dejavu@x"),
        ("codex", ".codex/config.toml", "\ufeff[features]\r\nhooks = false", "disabled", "`hooks = false`"),
        ("codex", ".codex/config.toml", '[plugins."dejavu@x"]\nenabled = true', "doubled", "remove dejavu@x"),
        ("copilot", ".copilot/settings.json", '{"disableAllHooks": true /**/}', "disabled", "disableAllHooks"),
        ("copilot", ".copilot/settings.json", '{"enabledPlugins": {"dejavu@x": true}}', "doubled", "dejavu@x"),
        ("cursor", ".cursor/plugins/local/dejavu/plugin.json", "{}", "doubled", "Delete"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}', "disabled", "to true"),
        ("gemini", ".gemini/settings.json", '{"hooksConfig": {"disabled": ["dejavu"]}}', "disabled", "/hooks enable"),
        ("gemini", ".gemini/extensions/dejavu/gemini-extension.json", "{}", "doubled", "extensions uninstall"),
        ("opencode", ".config/opencode/opencode.jsonc", '{"plugin": ["/dejavu",]}', "doubled", 'Remove "/dejavu"'),
    ],
)
def test_the_hosts_own_settings_can_disable_or_double_the_hooks(inside, answering, host, file, content, kind, remedy):
    put(inside.home / file, content)
    install(host)
    assert remedy in problems(host)[kind]


@pytest.mark.parametrize(
    ("host", "content"),
    [
        ("claude", '{"disableAllHooks": false, "enabledPlugins": {"dejavu@x": false, "other@dejavu": true}}'),
        ("claude", '{"enabledPlugins": 3}'),
        ("gemini", '{"hooksConfig": {"disabled": "dejavu-like"}} // comments are allowed'),
    ],
)
def test_harmless_settings_are_no_problem(inside, answering, host, content):
    put(inside.home / USER_FILES[host], content)
    install(host)
    assert problems(host) == {}


def test_a_plugin_alone_is_not_missing_wiring(inside):
    put(inside.home / USER_FILES["claude"], '{"enabledPlugins": {"dejavu@x": true}}')
    assert problems("claude") == {}


def test_user_and_project_wiring_together_are_doubled(inside, answering):
    install("claude", inside.project)
    assert problems("claude", inside.project) == {}
    install("claude")
    assert "`dejavu uninstall claude --project`" in problems("claude", inside.project)["doubled"]


@posix_only
def test_cursor_refuses_a_linked_project_file(inside, answering):
    (inside.project / "config").mkdir()
    (inside.project / ".cursor").symlink_to("config")
    install("cursor", inside.project)
    assert "through a link" in problems("cursor", inside.project)["disabled"]


@posix_only
@pytest.mark.usefixtures("answering")
@pytest.mark.parametrize(
    ("host", "printed", "is_too_old"),
    [
        ("crush", "crush version 0.46.1", True),
        ("crush", "crush version v0.63.0", False),
        ("crush", "crush version v0.100.2", False),
        ("crush", "crush version devel", False),
        ("claude", "2.1.100 (Claude Code)", True),
        ("claude", "2.1.358 (Claude Code)", False),
        ("codex", "codex-cli 0.123.0", True),
        ("codex", "codex-cli 0.0.0", False),
        ("copilot", "GitHub Copilot CLI 1.0.9.\nVersion 1.0.102 is available.", True),
        ("cursor", "2.3.41\n0a1b2c3\nx64", True),
        ("gemini", "0.20.0", True),
        ("opencode", "0.15.31", True),
        ("opencode", "opencode v2.2.5", False),
    ],
)
def test_a_host_is_too_old_only_if_it_says_so(inside, monkeypatch, host, printed, is_too_old):
    put(inside.root / "bin" / host, f"#!/bin/sh\necho '{printed}'\n").chmod(0o755)
    monkeypatch.setenv("PATH", f"{inside.root / 'bin'}:{inside.env['PATH']}")
    install(host)
    assert ("outdated" in problems(host)) == is_too_old
