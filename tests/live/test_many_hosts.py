import shutil

import pytest

from tests.live.hosts import CLAUDE, CODEX, COPILOT, GEMINI, HOSTS, OPENCODE, OPENCODE2
from tests.live.story import RELEASE, RELEASE_ERROR, break_project, fail_three_times


@pytest.fixture
def machine(new_machine):
    machine = new_machine(*HOSTS)
    break_project(machine)
    return machine


def test_a_gate_learned_in_one_host_fires_in_the_others(machine):
    publish = "./publish.sh"
    machine.add_script("publish.sh", "echo 'error: the changelog has no entry for this version' >&2\nexit 1")
    fail_three_times(machine, CLAUDE, RELEASE)

    for host in (COPILOT, GEMINI, OPENCODE):
        _, reminded, failed = machine.session(host, RELEASE, publish)
        assert (host.name, reminded.ran, reminded.messages, failed.ran) == (host.name, False, ["REMINDER"], True)

    for host in (CLAUDE, CODEX, OPENCODE2):
        _, reminded = machine.session(host, publish)
        assert (host.name, reminded.ran, reminded.messages) == (host.name, False, ["REMINDER"])
        assert "3 failures across 3 sessions" in reminded.heard


def test_every_host_works_on_after_the_environment_is_deleted(machine):
    fail_three_times(machine, CLAUDE, RELEASE)
    machine.stop_engine()
    shutil.rmtree(machine.scripts.parent)
    # More than a pipe holds, and nothing is left to read the payload.
    flood = "yes | head -n 100000"

    for host in HOSTS:
        _, released, flooded = machine.session(host, RELEASE, flood)
        assert (host.name, released.ran, released.messages) == (host.name, True, [])
        assert RELEASE_ERROR in released.heard
        assert "y" in flooded.heard.splitlines()
        assert "hook" not in (released.heard + flooded.heard).lower()
