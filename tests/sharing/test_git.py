"""A shared `gates.json` is git's: hooks never write it, and git cannot undo what is this machine's."""

import json
import os
import random

import pytest

from dejavu.core._lifecycle.retention import PATTERNS_PER_SCOPE
from dejavu.core._settings import Settings
from dejavu.core._store.gate_file import MAX_ENTRIES
from tests.hooks import word
from tests.sharing.team import MARK, entry
from tests.wired import posix_only, put
from tests.world import DAY

MOVES = {
    "checkout": [("checkout", "main~1"), ("checkout", "main~2"), ("checkout", "main")],
    "switch": [("switch", "-c", "before", "main~2"), ("switch", "main")],
    "reset": [("reset", "--hard"), ("reset", "--hard", "HEAD~1"), ("reset", "--hard", "HEAD~1")],
    "rebase": [
        ("switch", "-c", "topic", "main~2"),
        ("commit", "--allow-empty", "-m", "Work"),
        ("rebase", "main"),
    ],
    "clean": [("clean", "-fdx"), ("rm", "-rq", ".dejavu"), ("commit", "-m", "Remove"), ("revert", "--no-edit", "HEAD")],
}


@pytest.fixture
def steered(lead, shared_key):
    """Two shared commits, and since then a new gate, a correction and a disable. Returns a check of all three."""
    silenced = lead.world.promote("./notify all", error="error: nobody listens")
    lead.share()
    lead.world.promote("./tag all", error="error: no tags")
    lead.cli("correct", shared_key, "Ask the release bot.")
    lead.cli("disable", silenced)

    def check(cwd=None):
        before = lead.changes(cwd=cwd)
        lead.world.fail("./tag all", "now", cwd, error="error: no tags")
        lead.world.fail("./ship prod", "now", cwd)
        assert lead.denial("./tag all", cwd)
        assert "CORRECTION: Ask the release bot.\n" in lead.denial("./ship prod", cwd)
        assert lead.denial("./notify all", cwd) == ""
        assert lead.changes(cwd=cwd) == before
        assert not list(lead.world.sandbox.root.rglob("*.corrupt-*"))

    lead.world.settings = Settings(taught_reminders=1_000)
    assert lead.changes() == ""
    return check


@pytest.mark.parametrize("is_shared_again", [False, True])
@pytest.mark.parametrize("move", MOVES)
def test_nothing_is_lost_and_no_tree_is_dirtied(lead, steered, move, is_shared_again):
    if is_shared_again:
        lead.share()
    for words in MOVES[move]:
        lead.git(*words)
        steered()
    assert lead.changes() == ""


def test_a_share_that_is_stashed_or_thrown_away_loses_nothing(lead, steered):
    lead.cli("share")
    for words in (("stash",), ("stash", "pop"), ("checkout", "."), ("stash", "list")):
        lead.git(*words)
        steered()


def test_a_first_share_can_be_stashed_and_brought_back(lead):
    lead.world.promote("./ship prod")
    lead.cli("share")
    lead.git("stash", "--include-untracked")
    lead.world.promote("./tag all")
    assert lead.denial("./ship prod")
    lead.git("stash", "pop")
    assert [each["pattern"] for each in lead.world.entries()] == ["./ship prod"]


def test_during_a_merge_conflict_the_gates_work_and_the_file_stays(lead, steered):
    for branch, start in (("one", "main"), ("two", "main")):
        lead.git("switch", "-c", branch, start)
        lead.world.rewrite(lambda gates, branch=branch: gates.insert(0, entry(f"./{branch} thing")))
        lead.commit()
    lead.cli("trust", "--yes")
    lead.git("merge", "one", check=False)
    conflicted = lead.world.file.read_bytes()
    assert b"<<<<<<<" in conflicted
    steered()
    assert lead.denial("./two thing")
    for words in (["share"], ["trust", "--yes"]):
        assert "merge conflict" in lead.cli(*words, code=1).stderr
    assert "merge conflict" in lead.cli("doctor", "--repair", code=1).stdout
    assert lead.world.file.read_bytes() == conflicted
    lead.git("merge", "--abort")
    steered()


def test_a_damaged_file_is_named_and_left_where_it_is(lead, steered):
    lead.world.file.write_text(typo := '{"format": 1,\n"gates": [,]}')
    steered()
    assert "gates.json:2: not valid JSON" in lead.cli("doctor", "--repair", code=1).stdout
    assert (lead.world.file.read_text(), len(lead.world.events("degraded"))) == (typo, 1)


def test_each_worktree_has_its_own_copy(lead, steered):
    second = lead.world.sandbox.root / "second"
    lead.git("worktree", "add", second)
    lead.world.rewrite(lambda gates: gates.append(entry("./only here")), second / ".dejavu/gates.json")
    lead.cli("trust", "--yes", cwd=second)
    for _ in range(2):
        steered(second)
        steered()
        assert (bool(lead.denial("./only here", second)), lead.denial("./only here")) == (True, "")
    assert "./tag all" in lead.cli("share", cwd=second).stdout
    assert (lead.changes(), lead.changes(cwd=second)) == ("", " M .dejavu/gates.json\n")


def test_a_worktree_from_before_the_sharing_dirties_no_checkout(lead, steered):
    second = lead.world.sandbox.root / "second"
    lead.git("worktree", "add", second, "main~2")
    lead.world.promote("./pack all", cwd=second)
    steered(second)
    assert lead.changes() == lead.changes(cwd=second) == ""


@pytest.mark.parametrize("seed", range(3))
def test_the_latest_decision_holds_whatever_is_shared_and_checked_out_between(lead, shared_key, seed):
    choose = random.Random(seed).choice
    lead.world.settings = Settings(taught_reminders=1_000)
    commits, text, is_enforced = lead.git("rev-list", "main").split(), "Use the release job.", True
    for _ in range(25):
        move = choose(["correct", "switch off or on", "share", "checkout", "checkout"])
        if move == "correct":
            lead.cli("correct", shared_key, text := f"Use job {choose('ABC')}.")
        elif move == "switch off or on":
            is_enforced = not is_enforced
            lead.cli("enforce" if is_enforced else "disable", shared_key)
        elif move == "share":
            lead.cli("share")
            lead.git("add", "-A")
            lead.git("commit", "--allow-empty", "-m", "Share")
            commits += lead.git("rev-parse", "HEAD").split()
        else:
            lead.git("checkout", choose(commits))
        denial = lead.denial("./ship prod")
        assert (bool(denial), f"CORRECTION: {text}\n" in denial, lead.changes()) == (is_enforced, is_enforced, "")


@pytest.mark.parametrize("index_version", ["2", "4"])
def test_a_file_that_was_added_by_force_is_shared_too(lead, index_version):
    lead.world.promote("./ship prod")
    lead.git("add", "--force", ".dejavu")
    lead.git("update-index", "--index-version", index_version)
    lead.git("commit", "-m", "Add")
    lead.world.promote("./tag all")
    lead.world.digest()
    assert lead.changes() == ""


@posix_only
def test_asking_git_runs_nothing_of_the_repositorys(lead, monkeypatch):
    ran = lead.world.sandbox.root / "ran"
    program = put(lead.world.project / "git", f"#!/bin/sh\n: > '{ran}'\n")
    program.chmod(0o755)
    lead.git("config", "core.fsmonitor", program)
    monkeypatch.chdir(lead.world.project)
    monkeypatch.setenv("PATH", f".::{os.environ['PATH']}")
    lead.world.promote("./ship prod")
    assert (bool(lead.denial("./ship prod")), ran.exists()) == (True, False)


def test_an_edit_by_hand_takes_effect(lead, shared_key):
    lead.world.rewrite(lambda gates: gates[0].update(correction="Use the other job."))
    assert MARK in lead.denial("./ship prod")
    lead.cli("trust", "--yes")
    assert "CORRECTION: Use the other job.\n" in lead.denial("./ship prod")
    for status in ("reminding", "watching"):
        lead.world.rewrite(lambda gates, status=status: gates[0].update(status=status))
        assert (lead.denial("./ship prod"), lead.cli.json("show", shared_key)["status"]) == ("", status)
    lead.world.rewrite(list.clear)
    assert "CORRECTION: Use the release job.\n" in lead.denial("./ship prod")


def test_a_decision_made_after_an_edit_wins_over_it(lead, shared_key):
    lead.world.rewrite(lambda gates: gates[0].update(correction="Use the other job.", status="watching"))
    lead.cli("correct", shared_key, "Use the release job.")
    lead.cli("enforce", shared_key)
    assert "CORRECTION: Use the release job.\n" in lead.denial("./ship prod")


def test_a_pull_replaces_the_private_file_and_none_of_its_gates(lead, clone):
    mate = clone("mate")
    mate.cli("correct", mate.world.promote("./ship prod"), "Mine.")
    mate.world.promote("./tag all")
    lead.cli("correct", lead.world.promote("./ship prod"), "Theirs.")
    lead.share()
    mate.git("pull")
    assert "CORRECTION: Mine.\n" in mate.denial("./ship prod")
    assert (bool(mate.denial("./tag all")), mate.changes()) == (True, "")


def test_a_gate_that_works_here_retires_here_only(mate, shared_key):
    mate.cli("trust", "--yes")
    for _ in range(3):
        mate.world.succeed("./ship prod")
    assert mate.cli.json("show", shared_key)["phase"] == "healed"
    assert "up to date" in mate.cli("share").stdout
    assert mate.changes() == ""


def test_an_old_entry_still_lets_the_retry_run(mate):
    mate.cli("trust", "--yes")
    assert mate.world.attempt("./ship prod", wait=100 * DAY).action == "deny"
    assert mate.world.attempt("./ship prod").action == "none"


def test_sharing_can_be_stopped(lead, shared_key):
    lead.git("rm", "-r", "--cached", ".dejavu")
    lead.world.file.with_name(".gitignore").write_text("*\n")
    lead.commit()
    lead.world.promote("./tag all")
    assert (len(lead.world.entries()), lead.changes()) == (2, "")
    assert "CORRECTION: Use the release job.\n" in lead.denial("./ship prod")


def test_the_largest_file_evicts_none_of_this_machines_patterns(lead, shared_key):
    lead.world.fail("./once only", error="error: seen once")
    own = {gate.key for gate in lead.world.gates()}
    entries = [entry(f"./job {word(number)}") for number in range(MAX_ENTRIES)]
    assert len(entries) > PATTERNS_PER_SCOPE
    lead.world.file.write_text(json.dumps({"format": 1, "gates": entries}))
    lead.world.fail("./another one", error="error: new")
    assert own < {gate.key for gate in lead.world.gates()}
    assert MARK in lead.world.fail(entries[-1]["pattern"]).message
    assert "over 5,000 gates" in lead.cli("share", code=1).stderr
    assert len(lead.world.entries()) == MAX_ENTRIES
