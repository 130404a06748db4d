"""In-process, socket and stdio give the same answers."""

import json
import shutil
import subprocess
import time

from dejavu.core._hook.command import hook_argv
from dejavu.core._lifecycle.policy import SIBLING_SECONDS
from tests.core.fixes.lesson import teach
from tests.hooks import said, stdio_line


def story(hooks, send):
    """Every kind of message, and a payload whose folder is relative."""
    answers = [send(hooks.failure("deploy é", session)) for session in ("one", "one", "two")]
    hooks.world.correct(hooks.world.events("promoted")[0]["key"])
    answers.append(send(hooks.failure("deploy é", "three")))
    answers += [send(hooks.event("SessionStart")), send(hooks.before("deploy é") | {"cwd": "."})]
    time.sleep(SIBLING_SECONDS)
    rest = (hooks.before("deploy é"), hooks.failure("deploy é"), hooks.before("deploy é"), ["no object"])
    answers += map(send, rest)
    events = [event["type"] for event in hooks.world.events()]
    shutil.rmtree(hooks.world.paths.state)
    shutil.rmtree(hooks.world.file.parent)
    return answers, events


def test_all_three_transports_tell_the_same_story(hooks):
    def by_process(payload):
        return json.loads(hooks.run(payload).stdout or "null")

    def by_line(payload):
        child.stdin.write(stdio_line(7, payload))
        return json.loads(child.stdout.readline())["answer"]

    in_process = story(hooks, by_process)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(hook_argv("claude", "--stdio"), cwd=hooks.cwd, env=hooks.env, **pipes) as child:
        assert story(hooks, by_line) == in_process
    assert child.returncode == 0
    hooks.start_engine()
    assert story(hooks, by_process) == in_process
    messages = " ".join(said(json.dumps(answer or {})) for answer in in_process[0])
    assert all(f"[dejavu] {kind}" in messages for kind in ("NOTE", "DIGEST", "REMINDER", "BLOCK"))


def test_a_rewrite_is_answered_once_and_recorded_on_either_transport(either):
    teach(either.world, "pytest a", "bash: pytest: command not found", "uv run pytest a")
    env = {"DEJAVU_AUTOFIX": "1", "PATH": str(either.world.programs)}
    for name in "bcd":
        assert f"RAN: uv run pytest {name}" in either.say(either.before(f"pytest {name}"), env=env)
    # Reading the gates waits for the lock, which the engine holds until it has recorded the last one.
    assert sum(gate.record.rewrites for gate in either.world.gates()) == len(either.world.events("rewritten")) == 3
    assert either.degraded() == []
