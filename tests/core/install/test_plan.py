import json
import shutil

import pytest

from dejavu.core import DejavuError
from dejavu.core._install.changes import KEPT_BACKUPS, apply, records_folder
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.plan import plan_install, plan_uninstall
from dejavu.core._install.texts import MARK
from dejavu.core.hosts._host import load_host
from tests.wired import PROJECT_FILES, SHELL_HOSTS, USER_FILES, posix_only, put, tree


def install(host, project=None):
    return apply(plan_install(HostSetup.of(load_host(host), project)).changes)


def uninstall(host, project=None):
    return apply(plan_uninstall(HostSetup.of(load_host(host), project)).changes)


ORIGINALS = ["", "\n", "\ufeff", "{}", "{ }\n", "{\n}", '{"hooks": {}}', '{"version": 1, "hooks": {\r\n}}', "{/**/}"]


@pytest.mark.parametrize("host", SHELL_HOSTS)
def test_uninstalling_gives_back_every_byte(inside, host):
    for original in ORIGINALS:
        put(inside.home / USER_FILES[host], original)
        before = tree(inside.home)
        install(host)
        assert plan_install(HostSetup.of(load_host(host))).changes == []
        uninstall(host)
        assert tree(inside.home) == before


def test_a_folder_that_two_hosts_share_goes_with_the_last(inside):
    for action in (install, uninstall):
        action("crush")
        action("opencode")
    assert tree(inside.home) == {}


def test_edits_made_after_installing_stay_and_so_does_the_users_empty_table(inside):
    settings = put(inside.home / ".claude/settings.json", '{\n  "hooks": {},\n  "model": "a"\n}\n')
    install("claude")
    put(settings, settings.read_bytes().replace(b'"a"', b'"b"').replace(b": 10", b": 5"))
    install("claude")
    put(settings, settings.read_bytes().replace(b'"b"', b'"c"'))
    uninstall("claude")
    assert settings.read_bytes() == b'{\n  "hooks": {},\n  "model": "c"\n}\n'


@pytest.mark.parametrize("manifest", [None, "{", '{"files": 3}'])
def test_uninstalling_needs_no_ledger(inside, manifest):
    settings = put(inside.home / ".claude/settings.json", '{\n\t"model": "a" // mine\n}')
    install("claude")
    shutil.rmtree(records_folder())
    if manifest:
        put(records_folder() / "ledger.json", manifest)
    uninstall("claude")
    assert settings.read_bytes() == b'{\n\t"model": "a" // mine\n}'


def test_uninstalling_what_was_never_installed_writes_nothing(inside):
    put(inside.home / ".cursor/hooks.json", '{"version": 1, "hooks": {}}')
    for host in USER_FILES:
        for project in (None, inside.project):
            assert plan_uninstall(HostSetup.of(load_host(host), project)).changes == []


@posix_only
def test_a_file_that_has_since_moved_into_the_dotfiles_is_not_deleted(inside):
    install("claude")
    settings = inside.home / ".claude/settings.json"
    settings.symlink_to(settings.rename(inside.home / "dotfile.json"))
    uninstall("claude")
    assert json.loads(settings.read_bytes()) == {}


def test_a_file_of_the_users_own_is_neither_replaced_nor_removed(inside):
    install("claude")
    command = inside.home / ".claude/commands/dejavu.md"
    mine = put(command, command.read_text().replace(MARK, "")).read_bytes()
    assert str(command) in plan_install(HostSetup.of(load_host("claude"))).skipped[0]
    install("claude")
    uninstall("claude")
    assert command.read_bytes() == mine


def test_another_plugin_of_the_same_name_is_not_replaced(inside):
    put(inside.home / USER_FILES["opencode"], "export const Other = 1")
    with pytest.raises(DejavuError, match="is not dejavu's"):
        install("opencode")


def test_an_edit_that_races_the_installer_wins(inside):
    settings = put(inside.home / ".claude/settings.json", "{}")
    plan = plan_install(HostSetup.of(load_host("claude")))
    put(settings, '{"model": "x"}')
    with pytest.raises(DejavuError, match="changed while"):
        apply(plan.changes)
    assert tree(inside.home / ".claude") == {"settings.json": b'{"model": "x"}'}


@posix_only
def test_backups_are_private_and_capped(inside):
    put(inside.project / PROJECT_FILES["claude"], '{"env": {"KEY": "secret"}}')
    backup, _ = install("claude", inside.project)
    assert backup.read_bytes() == b'{"env": {"KEY": "secret"}}'
    assert records_folder().stat().st_mode & 0o077 == 0
    for number in range(KEPT_BACKUPS):
        put(backup.with_name(f"2000-{number}"), "old")
    put(inside.home / USER_FILES["claude"], "{}")
    install("claude")
    assert len(list(backup.parent.iterdir())) == KEPT_BACKUPS
    assert backup.exists()


def test_an_oversized_file_is_turned_away(inside):
    put(inside.home / ".claude/settings.json", " " * 2**20 + "{}")
    with pytest.raises(DejavuError, match="over 1 MiB"):
        install("claude")


def test_a_launcher_goes_with_the_last_project_that_uses_it(inside):
    other = inside.repository("other")
    install("codex", inside.project)
    install("codex", other)
    uninstall("codex", inside.project)
    assert b"exec " in (inside.home / ".local/share/dejavu/codex.sh").read_bytes()
    uninstall("codex", other)
    assert not (inside.home / ".local/share/dejavu").exists()


def test_a_file_that_the_user_had_is_not_hidden_from_git(inside):
    put(inside.project / ".gemini/settings.json", "{}")
    install("gemini", inside.project)
    assert inside.run("git", "status", "--porcelain", "-uall").stdout == "?? .gemini/settings.json\n"


def test_worktrees_share_an_exclude_file_without_undoing_each_other(inside):
    inside.run("git", "-c", "user.name=a", "-c", "user.email=a@example.com", "commit", "--allow-empty", "-m", "a")
    inside.run("git", "worktree", "add", "../fix")
    install("codex", inside.project)
    install("codex", inside.root / "fix")
    uninstall("codex", inside.project)
    assert inside.run("git", "status", "--porcelain", cwd=inside.root / "fix").stdout == ""


def test_a_project_need_not_be_a_repository(inside):
    (folder := inside.root / "plain").mkdir()
    install("cursor", folder)
    assert (folder / ".cursor/hooks.json").exists()
    uninstall("cursor", folder)
    assert tree(folder) == {}
