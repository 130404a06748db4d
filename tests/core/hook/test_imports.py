"""A hook that has no engine pays for each library that it loads."""

import pytest

from dejavu.core._hook.command import hook_argv
from tests.hooks import Payloads, encoded

SLOW = {"pydantic", "nacl", "importlib.metadata", "subprocess", "rapidfuzz", "rich", "typer"}


@pytest.mark.parametrize("moment", [Payloads.before, Payloads.success])
def test_a_call_that_meets_no_lesson_loads_no_slow_library(world, moment):
    world.promote("./ship prod")
    world.attempt("ls")
    python, *words = hook_argv("claude")
    payload = encoded(moment(Payloads(world.project), "git log -n 5 | head")).decode()
    done = world.sandbox.run(python, "-X", "importtime", *words, stdin=payload)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert ("sqlite3" in loaded, loaded & SLOW, world.events("degraded")) == (True, set(), [])
