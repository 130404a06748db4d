"""Installing with each host's own command, on a machine that has Python and no dejavu."""

import fcntl

import pytest

from tests.live.hosts import CLAUDE, CODEX, COPILOT, GEMINI
from tests.live.machine import wait_until
from tests.live.story import RELEASE, TESTS, break_project, correct


def add_plugin(machine, host, source):
    for step in host.add_plugin(source):
        if callable(step):
            step(machine)
        else:
            machine.start(host, *step)


def wait_for_the_environment(machine):
    data = machine.home / ".local/share/dejavu"
    machine.scripts = data / "venv" / "bin"
    attempts, log = data / "setup.attempts", data / "setup.log"
    wait_until(log.exists, seconds=60)
    with attempts.open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
    assert log.read_text().endswith("dejavu is ready.\n"), log.read_text()


@pytest.mark.release
def test_a_plugin_sets_itself_up_and_fires_a_gate_once_even_beside_the_installer(new_machine, clone, host):
    machine = new_machine(host, wired=False)
    break_project(machine)
    add_plugin(machine, host, clone)

    opening, unwatched = machine.session(host, TESTS)

    assert "dejavu-reminders" in opening.heard
    assert (unwatched.ran, unwatched.messages) == (True, [])
    wait_for_the_environment(machine)

    machine.session(host, RELEASE, RELEASE)
    correct(machine, RELEASE)
    _, promoted, reminded = machine.session(host, RELEASE, RELEASE)

    assert promoted.messages == ["NOTE"]
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])

    machine.wire(host)
    assert "also installed as a plugin" in machine.dejavu("doctor", check=False).stdout
    opening, reminded, retried, blocked = machine.session(host, RELEASE, RELEASE, RELEASE)

    # Both hooks deny, and Gemini CLI passes on the reason of each.
    copies = 2 if host is GEMINI else 1
    assert opening.messages == ["DIGEST"]
    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"] * copies)
    assert "3 failures across 2 sessions" in reminded.heard
    assert retried.ran
    assert (blocked.ran, blocked.messages) == (False, ["BLOCK"] * copies)
    assert "4 failures across 3 sessions" in blocked.heard


def test_plugins_from_a_git_url_share_one_environment(new_machine, clone):
    hosts, url = (CLAUDE, CODEX, COPILOT), "https://127.0.0.1/dejavu.git"
    machine = new_machine(*hosts, wired=False)
    break_project(machine)
    machine.run("git", "config", "--global", f"url.{clone.as_uri()}.insteadOf", url)
    for host in hosts:
        add_plugin(machine, host, url)
        machine.session(host)
    wait_for_the_environment(machine)

    for host in hosts:
        machine.session(host, RELEASE)
    _, reminded = machine.session(CLAUDE, RELEASE)

    assert (reminded.ran, reminded.messages) == (False, ["REMINDER"])
    assert "3 failures across 3 sessions" in reminded.heard
