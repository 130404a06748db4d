"""Each rule of a gate's life, through the engine."""

import pytest

from dejavu.core._gates import service as book
from dejavu.core._lifecycle.policy import needs_review
from dejavu.core._settings import Settings
from tests.world import DAY


@pytest.mark.parametrize("line", ["ship prod", "true && ship prod", "ship prod | tail", "ship prod # dejavu:proceed"])
def test_three_successes_in_a_row_heal(world, line):
    key = world.promote("ship prod")
    for _ in range(3):
        assert world.status(key) != "watching"
        world.succeed(line)
    assert world.entries()[0]["status"] == "watching"
    assert len(world.events("healed")) == 1


def test_a_failure_resets_the_streak(world):
    key = world.promote("ship prod")
    for step in (world.succeed, world.succeed, world.fail, world.succeed, world.succeed):
        step("ship prod")
    assert world.status(key) == "reminding"


def test_a_healed_gate_needs_a_whole_new_round(world):
    key = world.promote("ship prod")
    for _ in range(3):
        world.succeed("ship prod")
    world.fail("ship prod", "a")
    world.fail("ship prod", "b")
    assert world.status(key) == "watching"
    world.fail("ship prod", "b")
    assert world.status(key) == "blocking"


def test_five_heeded_reminders_teach_and_one_failure_brings_it_back(world):
    key = world.correct(world.promote("ship prod"))
    assert [world.attempt("ship prod", session).action for session in "abcdef"] == ["deny"] * 5 + ["none"]
    assert (world.status(key), len(world.events("taught"))) == ("watching", 1)
    assert "ship prod" in world.digest()
    assert world.fail("ship prod", "f").action == "note"
    assert world.attempt("ship prod", "g").action == "deny"


def test_recurrences_after_reminders_demote_for_good(world):
    key = world.promote("ship prod")
    for session in "abc":
        assert world.attempt("ship prod", session).action == "deny"
        world.fail("ship prod", session)
    assert world.gate(key).phase == "demoted"
    world.now += 400 * DAY
    world.promote("ship prod")
    assert world.attempt("ship prod", "z").action == "none"


def test_failures_that_never_saw_a_reminder_are_no_votes(world):
    key = world.promote("ship prod")
    for session in "abcd":
        world.fail("ship prod", session)
    assert (world.status(key), world.gate(key).failures_since_promotion) == ("blocking", 4)


@pytest.mark.parametrize(("sessions", "phase"), [("aab", "demoted"), ("aaa", "healed")])
def test_overrides_that_work_demote_only_from_two_sessions(world, sessions, phase):
    key = world.promote("ship prod")
    for session in sessions:
        world.attempt("ship prod # dejavu:proceed", session)
        world.succeed("ship prod # dejavu:proceed", session)
    assert (world.gate(key).phase, len(world.events("override"))) == (phase, 3)


def test_overrides_that_fail_are_no_votes(world):
    key = world.promote("ship prod")
    for session in "abcd":
        world.fail("ship prod # dejavu:proceed", session)
    assert world.status(key) == "blocking"


def test_ten_firings_with_no_failure_flag_review(world):
    key = world.promote("ship prod")
    world.block("ship prod")
    for _ in range(9):
        assert not needs_review(world.gate(key))
        world.attempt("ship prod")
    assert needs_review(world.gate(key))


def test_a_failure_every_ten_days_adds_up(world):
    world.fail("ship prod", "a")
    world.fail("ship prod", "a")
    world.now += 10 * DAY
    world.fail("ship prod", "b")
    assert world.attempt("ship prod").action == "deny"


def test_old_history_cannot_heal_a_newer_gate(world):
    key = world.promote("ship prod")
    world.now -= DAY
    for _ in range(3):
        world.succeed("ship prod")
    assert world.status(key) == "blocking"


def test_a_full_scope_gives_up_its_weakest_watching_patterns(world, monkeypatch):
    monkeypatch.setattr(book, "PATTERNS_PER_SCOPE", 4)
    world.promote("ship prod", error="")
    for line in ("twice", "twice", "alpha", "bravo", "charlie", "delta"):
        world.fail(line, error="")
    assert {gate.pattern.text for gate in world.gates()} == {"ship prod", "twice", "charlie", "delta"}


def test_a_full_scope_still_learns_a_failure_that_makes_two_patterns(world, monkeypatch):
    monkeypatch.setattr(book, "PATTERNS_PER_SCOPE", 2)
    for line in ("alpha", "alpha", "bravo", "bravo"):
        world.fail(line, error="")
    world.promote("ship prod", error="fatal: the channel is frozen")
    assert [gate.evidence.failures for gate in world.gates()] == [3, 3]


def test_thresholds_can_be_set(world):
    world.settings = Settings(promote_count=1, promote_sessions=1, heal_successes=1)
    world.fail("ship prod")
    key = world.attempt("ship prod").key
    assert world.status(key) == "blocking"
    world.succeed("ship prod")
    assert world.status(key) == "watching"


def test_the_digest_is_short_or_absent(world):
    assert world.digest() == ""
    for letter in "abcdefghijkl":
        world.correct(world.promote(f"{letter}-tool --with an-argument"), f"Ask team {letter} " + "first " * 30)
    digest = world.digest()
    assert digest.startswith("[dejavu]")
    assert 300 < len(digest) <= 1_200
    assert len(world.events("init")) == 1
