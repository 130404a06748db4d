"""Commands that never return, in every host."""

import json

import pytest

from tests.contract.agent import Turn

WATCHING = "Tests  14 passed (14)\n PASS  Waiting for file changes...\n       press h to show help, press q to quit"


def put_scripts(agent, **scripts):
    (agent.folder / "package.json").write_text(json.dumps({"scripts": scripts}))


def test_a_server_is_stopped_once_unless_it_is_in_the_background(host, agent, script):
    script("npm", "true")
    put_scripts(agent, dev="vite")
    agent.new_session()
    if host == "codex":
        assert agent.run("npm run dev") == Turn()
        return
    in_background = (
        agent.run("npm run dev", **agent.background) if agent.background else agent.run("npm run dev >log 2>&1 &")
    )
    assert in_background == Turn()

    denial = agent.run("npm run dev").denial

    assert "background" in denial
    # Cursor's hooks do not show the argument.
    if host != "cursor":
        assert all(f"`{name}: {json.dumps(value)}`" in denial for name, value in (agent.background or {}).items())
    assert agent.run("npm run dev") == Turn()


def test_a_step_that_timed_out_in_two_sessions_is_denied_with_its_fix(host, agent, script):
    if host in ("codex", "copilot"):
        pytest.skip("the host hands back a command that is still running, and has no timeout")
    script("npm", "echo 'Tests  14 passed (14)'")
    put_scripts(agent, test="vitest")
    for _ in range(2):
        agent.new_session()
        agent.next_call()
        agent.time_out("npm test", WATCHING)
        agent.run("npm test -- --run")
    agent.new_session()

    assert "RUN: npm test -- --run" in agent.run("npm test").denial.splitlines()
