import os
import shutil

import pytest
from hypothesis import settings

from tests.in_process import InProcess
from tests.sandbox import Sandbox
from tests.world import World

settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=100)
settings.register_profile("fuzz", deadline=None, max_examples=20_000)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def _away_from_the_real_home(monkeypatch, tmp_path_factory):
    """Code that runs inside the test process must not find the developer's own configuration either."""
    for name in list(os.environ):
        if name.startswith(("DEJAVU_", "XDG_", "CLAUDE", "CODEX_", "GEMINI_", "COPILOT_", "CRUSH_", "OPENCODE")):
            monkeypatch.delenv(name)
    home = str(tmp_path_factory.getbasetemp() / "unused-home")
    for name in ("HOME", "USERPROFILE", "DEJAVU_HOME"):
        monkeypatch.setenv(name, home)


@pytest.fixture
def sandbox(tmp_path):
    if not shutil.which("git"):
        pytest.skip("needs git")
    return Sandbox(tmp_path)


@pytest.fixture
def world(sandbox):
    world = World(sandbox)
    yield world
    world.store.close()


@pytest.fixture
def cli(world, monkeypatch, capsys):
    return InProcess(world.sandbox, monkeypatch, capsys)
