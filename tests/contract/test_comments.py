"""Comments for dejavu, in every host."""

import pytest

from tests.contract.agent import Turn

STRIPPING = ("codex", "gemini")


@pytest.mark.parametrize("mode", ["enforce", "observe"])
def test_a_comment_is_taken_off_only_where_the_host_would_stumble(host, open_agent, mode):
    agent = open_agent(env={"DEJAVU_MODE": mode})
    agent.new_session()

    turn = agent.run("true # dejavu:note Use `true`.", description="Nothing")

    assert turn.rewrite == ({"command": "true", "description": "Nothing"} if host in STRIPPING else None)


def test_the_way_out_lets_one_call_through(host, open_agent, script):
    agent = open_agent(copies=2 if host == "codex" else 1)
    script("survey", "true")
    agent.dejavu("rule", "add", "survey all")
    agent.new_session()

    denial = agent.run("survey all").denial

    assert not agent.run("survey all # dejavu:proceed").denial
    assert agent.run("survey all").denial == denial
    if host == "codex":
        assert "#" not in denial
        assert "`echo dejavu:proceed`" in denial
        assert agent.run("echo dejavu:proceed") == agent.run("survey all") == Turn()
        assert agent.run("survey all").denial == denial
