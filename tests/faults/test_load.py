"""Parallel writers and sudden deaths. `nox -s stress` runs these at full size."""

import itertools
import json
import random
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from dejavu.core import Recipes
from dejavu.core._hook.command import hook_argv
from dejavu.core._lifecycle.retention import PATTERNS_PER_SCOPE
from dejavu.core._store.event_log import ROTATE_BYTES
from dejavu.core._store.recipes import RECIPES_PER_SCOPE
from tests.hooks import ask, request, stdio_line, word


def sizes(quick, full):
    return pytest.mark.parametrize("count", [quick, pytest.param(full, marks=pytest.mark.stress)])


def failure(hooks, number):
    """Fifty patterns over seven sessions, so that promotions keep rewriting gates.json."""
    name = word(number % 50)
    return hooks.failure(f"deploy {name}", f"session-{number % 7}", error=f"fatal: {name} is frozen")


@sizes(16, 1_000)
def test_sixteen_writers_lose_nothing(either, count):
    either.say_all([failure(either, number // 4) for number in range(count)], at_once=16)
    assert (either.failures(), either.logged_failures(), either.degraded()) == (count, count, [])
    either.assert_store_is_valid()


@sizes(3, 100)
def test_killing_the_engine_at_random_loses_no_event_and_doubles_none(hooks, count):
    engine, numbers, enough = hooks.start_engine(), itertools.count(), threading.Event()
    chance = random.Random(count)

    def write():
        while not enough.is_set():
            hooks.say(failure(hooks, next(numbers)))

    with ThreadPoolExecutor() as pool:
        writers = [pool.submit(write) for _ in range(2)]
        try:
            for _ in range(count):
                time.sleep(chance.uniform(0.02, 0.15))
                engine.kill()
                hooks.assert_store_is_valid()
                engine = hooks.ready_engine(but=[engine])
        finally:
            enough.set()
    for writer in writers:
        writer.result()
    sent = next(numbers)
    assert (hooks.failures(), hooks.logged_failures(), hooks.degraded()) == (sent, sent, [])


@sizes(3, 100)
def test_killing_a_busy_writer_at_random_keeps_every_acknowledged_event(hooks, count, tmp_path):
    """A child that reads its requests from a file is nearly always inside a transaction when it dies."""
    chance, stored, requests = random.Random(count), 0, tmp_path / "requests"
    for _ in range(count):
        requests.write_bytes(b"".join(stdio_line(n, failure(hooks, n)) for n in range(stored, stored + 500)))
        with (
            requests.open("rb") as stdin,
            subprocess.Popen(
                hook_argv("claude", "--stdio"), stdin=stdin, stdout=subprocess.PIPE, env=hooks.env
            ) as child,
        ):
            child.stdout.readline()
            time.sleep(chance.uniform(0, 0.03))
            child.kill()
            acknowledged = stored + 1 + child.stdout.read().count(b"\n")
        hooks.assert_store_is_valid()
        stored = hooks.failures()
        assert acknowledged <= stored <= acknowledged + 1
    assert hooks.degraded() == []


def test_a_hand_edit_that_races_promotions_is_kept(hooks):
    key = hooks.world.promote("deploy now")
    hooks.start_engine()
    file, draft = hooks.world.file, hooks.world.file.with_name("draft")
    with ThreadPoolExecutor() as pool:
        writing = pool.submit(hooks.say_all, [failure(hooks, n // 3 + n % 3 * 50) for n in range(90)], at_once=2)
        for number in itertools.count():
            document = json.loads(file.read_text())
            next(gate for gate in document["gates"] if gate["key"] == key)["correction"] = text = f"Edit {number}."
            draft.write_text(json.dumps(document))
            draft.replace(file)
            time.sleep(0.05)
            if writing.done():
                break
    writing.result()
    assert text in hooks.say(hooks.before("deploy now"))
    assert text in file.read_text()
    assert hooks.failures() == 93
    hooks.assert_store_is_valid()


@pytest.mark.stress
def test_memory_and_files_stay_bounded_over_100_000_calls(hooks):
    engine = hooks.start_engine()
    socket, peak = hooks.socket, 0
    for number in range(50_000):
        command, session = f"deploy {word(number)}", f"session-{number // 250}"
        if number % 3 == 1:
            # A recipe, of which most are new and some come back in every session.
            command = f"cargo test --features {word(number if number % 2 else number % 100)}"
        error = f"fatal: {word(number)} is frozen"
        ending = hooks.success(command, session) if number % 3 else hooks.failure(command, session, error)
        ask(socket, request(hooks.before(command, session)))
        ask(socket, request(ending))
        peak = max(peak, engine.memory_info().rss)
    state = hooks.world.paths.state
    logs, database = (sum(path.stat().st_size for path in state.glob(name)) for name in ("log*", "state.db*"))
    print(f"engine {peak / 1e6:.1f} MB, database {database / 1e6:.1f} MB, logs {logs / 1e6:.1f} MB")
    assert (hooks.engines(), hooks.degraded()) == ([engine], [])
    assert peak < 80e6
    assert len(hooks.world.gates()) == PATTERNS_PER_SCOPE
    assert len(Recipes(hooks.world.project, home=hooks.env["DEJAVU_HOME"]).list(all=True)) == RECIPES_PER_SCOPE
    assert ROTATE_BYTES < logs < 2.01 * ROTATE_BYTES
    assert database < 16e6
