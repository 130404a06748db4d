"""What `share` writes and says, and what git sees of the folder."""

import pytest

from dejavu.core._store.git_visibility import show_rules
from tests.sharing.team import entry
from tests.wired import put

SHARED = "*\n!.gitignore\n!gates.json\n"


def test_it_says_what_it_adds_and_changes(lead, shared_key):
    new_key = lead.world.promote("./tag all")
    lead.cli("correct", shared_key, "Ask the release bot.")
    shown = lead.cli("share", "--dry-run").stdout
    assert f"adds     {new_key}  blocking   ./tag all\n" in shown
    assert f"changes  {shared_key}  blocking   ./ship prod\n    Ask the release bot.\n" in shown
    assert "It said: Use the release job." in shown
    assert lead.changes() == ""
    report = lead.cli.json("share")
    assert (report["added"], report["changed"], report["gates"]) == ([new_key], [shared_key], lead.world.entries())
    written = lead.world.file.stat().st_mtime_ns
    assert "up to date" in lead.cli("share").stdout
    assert lead.world.file.stat().st_mtime_ns == written


def test_a_teammate_adds_their_own_and_leaves_the_rest(mate):
    (theirs,) = mate.world.entries()
    mate.world.promote("./ship prod")
    mate.world.promote("./tag all")
    assert len(mate.cli.json("share")["added"]) == 1
    assert theirs in mate.world.entries()
    assert [item["details"][1] for item in mate.cli.json("trust")["entries"]] == ["Use the release job."]


def test_a_teammates_correction_and_disable_are_passed_on_when_they_share(lead, mate, shared_key):
    mate.cli("correct", shared_key, "Ask the release bot.")
    mate.cli("disable", shared_key)
    mate.share()
    assert [(each["status"], each["correction"]) for each in mate.world.entries()] == [
        ("watching", "Ask the release bot.")
    ]
    lead.git("pull", mate.world.project)
    assert lead.denial("./ship prod") == ""
    assert "up to date" in lead.cli("share").stdout


def test_changing_one_field_does_not_trust_the_other(mate, shared_key):
    mate.cli("disable", shared_key)
    mate.cli("share")
    assert len(mate.cli.json("trust")["entries"]) == 1


def test_an_entry_that_the_team_removed_is_not_brought_back_by_one_who_only_used_it(mate):
    mate.cli("trust", "--yes")
    for _ in range(3):
        mate.world.succeed("./ship prod")
    mate.world.rewrite(lambda gates: gates.__setitem__(0, entry("./other thing")))
    assert mate.cli.json("share")["added"] == []


def test_a_path_into_the_checkout_is_written_from_its_top(lead):
    text = f"Use {lead.world.project / 'ship-all'}."
    lead.cli("correct", lead.world.promote("./ship prod"), text)
    lead.share()
    assert lead.world.entries()[0]["correction"] == "Use ./ship-all."
    assert f"CORRECTION: {text}\n" in lead.denial("./ship prod")
    assert "up to date" in lead.cli("share").stdout


def test_git_sees_the_rules_of_a_private_folder_and_nothing_else(lead):
    lead.world.promote("./ship prod")
    put(lead.world.file.with_name("rules.toml"), "")
    assert lead.changes() == "?? .dejavu/rules.toml\n"


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_tracked_ignore_file_is_changed_by_commands_only_and_keeps_its_lines(lead, shared_key, ending):
    ignore_file = lead.world.file.with_name(".gitignore")
    written = (SHARED + "!notes.md\n").replace("\n", ending)
    put(ignore_file, written)
    lead.commit()
    put(ignore_file.with_name("rules.toml"), "")
    lead.world.promote("./tag all")
    assert lead.changes() == ""
    for _ in range(2):
        show_rules(ignore_file.parent)
    assert ignore_file.read_bytes().decode() == f"{written}!rules.toml{ending}"
    assert "?? .dejavu/rules.toml" in lead.changes()


def test_a_project_with_only_a_rule_is_told_that_a_commit_is_enough(lead):
    lead.cli("rule", "add", "npm install", "--say", "This project uses pnpm.")
    assert "commit" in lead.cli("share").stdout
    lead.git("add", ".dejavu")
    assert lead.changes() == "A  .dejavu/rules.toml\n"
