"""These tests need a Python for Windows. Elsewhere, `nox -s wine` runs them."""

import contextlib
import sys

import psutil
import pytest

from tests.windows.machine import WindowsHooks, WindowsSandbox

collect_ignore_glob = [] if sys.platform == "win32" else ["test_*.py"]


@pytest.fixture
def sandbox(tmp_path):
    return WindowsSandbox(tmp_path)


@pytest.fixture
def hooks(world):
    hooks = WindowsHooks(world)
    yield hooks
    for engine in hooks.engines():
        with contextlib.suppress(psutil.Error):
            engine.kill()
