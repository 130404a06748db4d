from dataclasses import FrozenInstanceError
from datetime import UTC

import pytest

from dejavu.core import DejavuError, Gates


@pytest.fixture
def gates(world):
    return Gates(world.project, home=world.sandbox.env["DEJAVU_HOME"])


@pytest.fixture
def key(world):
    world.promote("ship prod")
    return world.attempt("ship prod", "another").key


def test_it_lists_what_the_command_line_lists(world, cli, gates, key):
    world.fail("launch once")
    assert [gate.as_dict() for gate in gates.list()] == cli.json("gates")
    assert [gate.as_dict() for gate in gates.list(all=True)] == cli.json("gates", "--all")
    assert "launch once" in {gate.title for gate in set(gates.list(all=True)) - set(gates.list())}


def test_a_gate_is_a_frozen_value(world, gates, key):
    gate = gates.get(key[:8].upper())
    assert (gate.key, gate.status, gate.failures, gate.project) == (key, "blocking", 3, str(world.project))
    assert gate.first_seen.tzinfo == UTC
    with pytest.raises(FrozenInstanceError):
        gate.status = "watching"


def test_an_explanation_is_the_hooks_decision_and_changes_nothing(world, gates, key):
    before = gates.get(key)
    explanation = gates.explain("ship prod")
    assert gates.get(key) == before
    assert [step.source for step in explanation.steps] == ["ship prod"]
    assert (explanation.matches[0].gate, explanation.matches[0].verdict) == (before, "remind")
    assert explanation.decision == world.attempt("ship prod", "new")


def test_steering_reaches_the_hooks(world, gates, key):
    assert gates.correct(key, "Use `ship staging`.").author == "user"
    assert "Use `ship staging`." in world.attempt("ship prod", "a").message
    assert gates.disable(key).phase == "disabled"
    assert world.attempt("ship prod", "b").action == "none"
    assert gates.enforce(key).status == "blocking"
    assert world.attempt("ship prod", "c").action == "deny"
    assert gates.forget(key).correction == "Use `ship staging`."
    assert world.gate(key) is None


def test_bad_input_raises_and_changes_nothing(world, gates, key):
    before = gates.correct(key, "A person's words.")
    for mistake, message in (
        (lambda: gates.get("zz"), "No gate's key"),
        (lambda: gates.disable(""), "at least 2 characters"),
        (lambda: gates.correct(key, " "), "1 to 1000 characters"),
        (lambda: gates.correct(key, "x", author="default"), "'user' or 'agent'"),
        (lambda: gates.correct(key, "x", author="agent"), "A person wrote"),
        (lambda: gates.explain("x" * 70_000), "64 KiB"),
        (lambda: Gates(world.project / "nowhere"), "not a folder"),
    ):
        with pytest.raises(DejavuError, match=message):
            mistake()
    assert gates.get(key) == before


def test_a_store_that_cannot_be_opened_raises_dejavu_error(sandbox):
    (sandbox.home / "state").touch()
    with pytest.raises(DejavuError):
        Gates(sandbox.project, home=sandbox.home).forget("abc")
