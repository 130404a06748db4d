import os

import pytest


@pytest.fixture
def inside(sandbox, monkeypatch):
    """The sandbox, with this process moved into it."""
    for name in list(os.environ):
        monkeypatch.delenv(name)
    for name, value in sandbox.env.items():
        monkeypatch.setenv(name, value)
    return sandbox
