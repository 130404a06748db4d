"""A proven fix runs in the mistake's place, and the host's permission checks still apply to it."""

import re
import time

from dejavu.core.hosts import After
from tests.adapters import read_history
from tests.live.hosts import CLAUDE

# Each of these programs is missing, and works through its runner.
RUNNERS = {"mypy": "uv run", "eslint": "npx", "rspec": "bundle exec"}
# Arguments of each host's shell tool with which it does not wait for a slow command.
IMPATIENT = {
    "claude": {"run_in_background": True},
    "codex": {"yield_time_ms": 250},
    "copilot": {"mode": "async"},
    "gemini": {"is_background": True},
    "opencode": {"timeout": 1000},
}


def prove_fixes(machine):
    machine.remove_programs(*RUNNERS)
    for runner in RUNNERS.values():
        machine.add_program(runner.split()[0], 'case "$*" in *slow*) sleep 4 ;; esac\necho "It checked $((6 * 7))."')
    for folder in ("app", "lib"):
        pairs = [(f"{program} {folder}", f"{runner} {program} {folder}") for program, runner in RUNNERS.items()]
        machine.session(CLAUDE, *(command for pair in pairs for command in pair))


def think():
    """A real model takes longer than a host does to record a refusal."""
    time.sleep(1.5)


def rewritten(machine):
    """The programs whose calls dejavu has rewritten, in order."""
    events = machine.dejavu_json("log", "--type", "rewritten")
    return [re.search("|".join(RUNNERS), event["pattern"])[0] for event in events]


def test_a_mistake_runs_corrected_only_where_the_host_permits_the_corrected_command(new_machine, host):
    machine = new_machine(*{CLAUDE, host})
    prove_fixes(machine)
    machine.dejavu("autofix", "on")
    flags = host.restrict(machine, allowed="uv", denied="npx", asked="bundle")
    runs = machine.count_runs()

    _, fixed, not_awaited, denied, denied_again, asked, asked_again = machine.session(
        host,
        "mypy src",
        host.shell("mypy slow", **IMPATIENT[host.name]),
        "eslint src",
        think,
        "eslint src",
        "rspec src",
        think,
        "rspec src",
        flags=flags,
    )

    assert (fixed.ran, fixed.messages) == (True, ["AUTOFIX"])
    assert "It checked 42." in fixed.heard
    # That line is for the person only.
    assert not any("dejavu corrected" in turn.heard for turn in machine.model.script.turns)
    assert "uv run mypy src" in fixed.heard.partition("[dejavu] AUTOFIX")[2]
    assert "It checked 42." not in not_awaited.heard
    assert machine.count_runs() == runs + 2
    assert rewritten(machine) == ["mypy", "mypy", "eslint", "rspec"]
    assert (denied.ran, asked.ran) == (False, False)
    assert "AUTOFIX" not in denied_again.messages + asked_again.messages
    kinds = [event["type"] for event in machine.dejavu_json("log")]
    assert kinds[kinds.index("rewritten") + 1] == "fixed"
    history = read_history(host.name, machine.home)
    worked = {each.call.subject for each in history if isinstance(each, After) and each.outcome.status == "success"}
    assert not {"mypy src", "mypy slow"} & worked
