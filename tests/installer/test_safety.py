"""What installing must not do to files that are not dejavu's, and what `doctor` must notice."""

import json
import os
import stat

import pytest

from tests.wired import PROJECT_FILES, USER_FILES, posix_only, put, tree

pytestmark = posix_only


@pytest.fixture(autouse=True)
def _answering(monkeypatch):
    monkeypatch.setattr("dejavu.core._install.inspect.answers", lambda *_: True)


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


@pytest.mark.parametrize("host", PROJECT_FILES)
@pytest.mark.parametrize("kind", ["file", "dangling", "folder", "into git"])
def test_a_projects_link_to_the_outside_is_refused(sandbox, cli, host, kind):
    file = sandbox.project / PROJECT_FILES[host]
    outside = put(sandbox.root / "outside" / file.name, '{"mine": 1}')
    if kind == "folder" and file.parent != sandbox.project:
        link(file.parent, outside.parent)
    elif kind == "into git":
        link(file, sandbox.project / ".git" / "hooks" / "post-checkout")
    else:
        link(file, outside.with_name("new") if kind == "dangling" else outside)
    before = tree(sandbox.root)
    assert f"{file} leads through a link to" in cli("install", host, "--project", code=1).stderr
    cli("uninstall", host, "--project")
    assert tree(sandbox.root) == before


def test_a_linked_skills_folder_is_left_alone_and_the_hooks_go_in(sandbox, cli):
    cli("install", "claude")
    link(sandbox.project / ".claude/skills", sandbox.home / ".claude/skills")
    before = tree(sandbox.home / ".claude")
    assert "leads through a link" in cli("install", "claude", "--project").stdout
    assert (sandbox.project / PROJECT_FILES["claude"]).exists()
    cli("uninstall", "claude", "--project")
    assert tree(sandbox.home / ".claude") == before


def test_links_within_a_project_and_in_the_users_own_config_work(sandbox, cli):
    inside = put(sandbox.project / "config/gemini.json", "{}")
    link(sandbox.project / PROJECT_FILES["gemini"], inside)
    dotfile = put(sandbox.root / "dotfiles/claude.json", "{}")
    link(sandbox.home / USER_FILES["claude"], dotfile)
    cli("install", "gemini", "--project")
    cli("install", "claude")
    assert "hooks" in json.loads(inside.read_bytes())
    assert "hooks" in json.loads(dotfile.read_bytes())


def test_no_copy_of_private_settings_is_more_readable_than_they_are(world, cli):
    settings = put(world.sandbox.home / USER_FILES["claude"], '{"env": {"KEY": "my-own-key"}}')
    settings.chmod(0o600)
    from_an_earlier_release = put(world.paths.state / "install/backups/0-claude-settings.json", settings.read_bytes())
    from_an_earlier_release.chmod(0o644)
    umask = os.umask(0)
    try:
        cli("install", "claude")
    finally:
        os.umask(umask)
    files = [path for path in world.sandbox.root.rglob("*") if path.is_file()]
    modes = [stat.S_IMODE(path.stat().st_mode) for path in files if b"my-own-key" in path.read_bytes()]
    assert modes == [0o600] * 4


OFF = '{"disableAllHooks": true}'


@pytest.fixture
def system(sandbox, monkeypatch):
    """Stands for each host's folder under /etc."""
    for name in ("claude._wiring._MANAGED_FOLDER", "codex._wiring._SYSTEM_FOLDER", "gemini._wiring._SYSTEM_FOLDER"):
        monkeypatch.setattr(f"dejavu.{name}", sandbox.root / "etc")


def switched_off(cli, **options):
    report = cli.json("doctor", code=None, **options)
    return [problem["detail"] for problem in report["problems"] if problem["check"] == "disabled wiring"]


@pytest.mark.parametrize("scope", [[], ["--project"]])
@pytest.mark.parametrize(
    ("host", "file", "content"),
    [
        ("claude", "project/.claude/settings.json", OFF),
        ("claude", "project/.claude/settings.local.json", OFF),
        ("claude", "etc/managed-settings.json", OFF),
        ("claude", "etc/managed-settings.d/10-hooks.json", '{"allowManagedHooksOnly": true}'),
        ("codex", "project/.codex/config.toml", "[features]\nhooks = false"),
        ("codex", "home/.codex/config.toml", "features.codex_hooks = false"),
        ("codex", "etc/requirements.toml", "allow_managed_hooks_only = true"),
        ("copilot", "project/.github/copilot/settings.json", OFF),
        ("copilot", "project/.claude/settings.json", OFF),
        ("gemini", "project/.gemini/settings.json", '{"hooksConfig": {"enabled": false}}'),
        ("gemini", "project/.gemini/settings.json", '{"hooksConfig": {"disabled": ["dejavu"]}}'),
        ("gemini", "etc/settings.json", '{"hooksConfig": {"enabled": false}}'),
        ("opencode", "project/opencode.json", '{"plugins": ["-dejavu"]}'),
    ],
)
def test_doctor_names_the_file_that_switches_hooks_off(sandbox, cli, system, host, file, content, scope):
    path = put(sandbox.root / file, content)
    cli("install", host, *scope)
    (detail,) = switched_off(cli)
    assert str(path) in detail


@pytest.mark.parametrize(("host", "variable"), [("claude", "CLAUDE_CODE_SIMPLE"), ("opencode", "OPENCODE_PURE")])
def test_doctor_names_the_variable_that_switches_hooks_off(cli, system, host, variable):
    cli("install", host)
    assert switched_off(cli, env={variable: "0"}) == []
    (detail,) = switched_off(cli, env={variable: "1"})
    assert variable in detail


def test_a_switch_that_does_not_bear_on_dejavu_is_no_problem(sandbox, cli, system):
    put(sandbox.project / ".claude/settings.json", OFF)
    put(sandbox.project / ".claude/settings.local.json", '{"disableAllHooks": false}')
    put(sandbox.project / ".gemini/settings.json", '{"hooksConfig": {"enabled": false}}')
    link(sandbox.project / ".cursor/hooks.json", put(sandbox.project / "hooks.json", '{"hooks": {}}'))
    cli("install", "claude", "cursor")
    cli("doctor")
