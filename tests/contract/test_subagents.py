"""Subagents are agents of their own, and one session of evidence."""

import json
import time

import pytest

from tests.contract.agent import Turn
from tests.contract.test_hangs import put_scripts
from tests.contract.test_scenarios import gates, teach


@pytest.fixture(autouse=True)
def _tells_them_apart(host):
    if host in ("crush", "gemini"):
        pytest.skip("its hooks do not say which agent makes a call")


def each_runs(agent, subagents, command):
    turns = []
    for agent.subagent in subagents:
        turns.append(agent.run(command))
    agent.subagent = ""
    return turns


def kinds(turns):
    return [turn.denial.partition(":")[0].removeprefix("[dejavu] ") for turn in turns]


def test_five_siblings_each_get_a_reminder_and_a_guard_and_the_gate_is_no_weaker(host, agent, program, script):
    script("npm", "true")
    put_scripts(agent, dev="vite")
    command = program()
    teach(agent, command)
    siblings = [agent.new_subagent() for _ in range(5)]

    if host != "codex":
        assert kinds(each_runs(agent, siblings, "npm run dev")) == ["REMINDER"] * 5
    assert kinds(each_runs(agent, siblings, command)) == ["REMINDER"] * 5
    time.sleep(0.55)
    assert kinds(each_runs(agent, siblings[:3], command)) == [""] * 3
    assert kinds(each_runs(agent, [*siblings[:3], ""], command)) == ["BLOCK"] * 3 + ["REMINDER"]

    # Three retries that failed and one in another session would have demoted it.
    agent.new_session()
    assert kinds([agent.run(command)]) == ["REMINDER"]
    time.sleep(0.55)
    assert kinds([agent.run(command), agent.run(command)]) == ["", "BLOCK"]
    assert [gate["status"] for gate in gates(agent.folder)] == ["blocking"]


def test_siblings_failures_are_one_sessions(agent, program):
    agent.new_session()
    siblings = [agent.new_subagent() for _ in range(4)]

    assert each_runs(agent, siblings, program()) == [Turn()] * 4
    # The global gates are those of other scenarios.
    gates = [gate for gate in json.loads(agent.dejavu("gates", "--all", "--json")) if gate["scope"] == "project"]
    assert {(gate["failures"], gate["sessions"]) for gate in gates} == {(4, 1)}


def test_a_failure_is_paired_only_with_what_the_same_agent_did_next(agent, script):
    script("uv", "echo '0 errors'")
    agent.new_session()
    one, other = agent.new_subagent(), agent.new_subagent()

    each_runs(agent, [one], "basedpyright src")
    each_runs(agent, [other], "uv run basedpyright src")
    assert "uv run" not in agent.dejavu("gates", "--all", "--json")
    each_runs(agent, [one], "uv run basedpyright src")
    assert "uv run" in agent.dejavu("gates", "--all", "--json")
