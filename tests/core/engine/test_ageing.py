"""Lessons age by use as well as by date."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dejavu.core._gates.service import GateService
from dejavu.core._lifecycle.ageing import Usage
from tests.world import DAY

_sessions = itertools.count()


def work(world, days, every=3, cwd=None):
    """Use a project for so many days."""
    for _ in range(days // every):
        world.now += every * DAY
        world.succeed("ls", f"work-{next(_sessions)}", cwd)


def learn_a_fix(world):
    for session in "ab":
        world.fail("python tool.py", session, error="bash: python: command not found", code=127)
        world.succeed("python3 tool.py", session)


@pytest.mark.parametrize(("failures", "days", "kept"), [(1, 6, 1), (1, 9, 0), (2, 57, 1), (2, 63, 0)])
def test_in_a_project_that_is_used_patterns_expire_by_the_date(world, failures, days, kept):
    for _ in range(failures):
        world.fail("ship prod", error="")
    work(world, days)
    assert (len(world.gates()), len(world.events("expired"))) == (kept, 1 - kept)


def test_expired_gates_and_fixes_leave_the_file_and_the_digest(world):
    world.promote("ship prod")
    learn_a_fix(world)
    work(world, 63, every=7)
    assert (world.attempt("ship prod").action, world.digest(), world.entries()) == ("none", "", [])


@pytest.mark.parametrize("days", [90, -400])
def test_one_session_under_a_wrong_clock_loses_nothing(world, days):
    world.promote("ship prod")
    learn_a_fix(world)
    work(world, 30)
    world.fail("launch once")
    before = world.gates()
    world.now += days * DAY
    assert "python3" in world.digest("wrong clock")
    world.now -= days * DAY - 2 * 3600
    assert "python3" in world.digest()
    assert world.gates() == before
    assert world.attempt("ship prod").action == "deny"


def test_a_project_that_rests_keeps_its_lessons_for_the_time_that_they_had_left(world):
    world.promote("ship prod")
    learn_a_fix(world)
    work(world, 30)
    before = world.gates()
    work(world, 92, cwd=world.sandbox.repository("other"))
    assert "python3" in world.digest()
    work(world, 24)
    assert world.gates() == before
    work(world, 9)
    assert world.gates() == []


def test_the_lessons_of_an_abandoned_project_do_expire(world):
    world.promote("ship prod")
    other = world.sandbox.repository("other")
    work(world, 357, every=7, cwd=other)
    assert world.gates()
    work(world, 21, every=7, cwd=other)
    assert world.gates() == []


def test_a_persons_correction_never_expires(world):
    world.promote("ship prod", error="")
    world.rewrite(lambda gates: gates[0].update(correction="Ask the release captain."))
    work(world, 140, every=7)
    assert "Ask the release captain." in world.digest()
    assert "Ask the release captain." in world.attempt("ship prod").message
    assert world.events("expired") == []


def test_a_date_in_the_future_makes_nothing_immortal(world):
    world.now += 5_000 * DAY
    world.promote("ship prod")
    world.now -= 5_000 * DAY
    work(world, 72)
    assert world.gates() == []


def test_an_install_under_a_wrong_clock_does_not_excuse_calls_until_that_date(world):
    world.promote("ship prod")
    world.now += 90 * DAY
    world.succeed("pip install requests", "wrong clock")
    world.now -= 90 * DAY
    work(world, 3)
    world.fail("ship prod", "later")
    assert world.attempt("ship prod").action == "deny"


def recipes(world):
    with world.store.transaction():
        return [recipe for scope in world.store.scopes.all() for recipe in world.store.recipes.all(scope.id)]


@pytest.mark.parametrize("clock", [0, 5_000])
def test_recipes_age_as_gates_do(world, clock):
    world.now += clock * DAY
    for session in "ab":
        world.succeed("uv run pytest -p no:cacheprovider", session)
    world.now -= clock * DAY
    (learned,) = recipes(world)
    world.now += 200 * DAY
    work(world, 48)
    assert [recipe.key for recipe in recipes(world) if recipe.proven] == [learned.key]
    work(world, 24)
    assert recipes(world) == []


@given(st.frozensets(st.integers(0, 400)), st.integers(0, 400 * DAY), st.integers(1, 90))
def test_use_never_ages_faster_than_the_date(days, now, lifetime):
    assert Usage(days).time_ago(now, lifetime * DAY) <= now - lifetime * DAY


def test_a_lookup_only_leaves_out_what_is_due_and_a_new_failure_starts_afresh(world, monkeypatch):
    monkeypatch.setattr(GateService, "sweep", lambda service: None)
    key = world.promote("ship prod")
    work(world, 63, every=7)
    assert (world.attempt("ship prod").action, world.status(key), world.events("expired")) == ("none", "blocking", [])
    world.fail("ship prod")
    assert (world.gate(key).evidence.failures, world.status(key), world.entries()) == (1, "watching", [])
