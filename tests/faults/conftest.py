import sys

import pytest

from tests.hooks import Hooks, register
from tests.sandbox import Sandbox
from tests.wired import second_environment


@pytest.fixture(scope="session")
def registered(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("needs a POSIX shell and signals")
    return register(Sandbox(tmp_path_factory.mktemp("installed")))


@pytest.fixture
def hooks(registered, world):
    """Answers in-process until the test starts an engine. No engine outlives the test."""
    hooks = Hooks(world, registered)
    yield hooks
    for engine in hooks.engines():
        engine.kill()
        hooks.await_exit(engine)


@pytest.fixture(params=["fallback", "socket"])
def either(request, hooks):
    if request.param == "socket":
        hooks.start_engine()
    return hooks


@pytest.fixture
def spare(hooks, tmp_path):
    """A second install, which a test may change or delete. The hooks use it. Returns its prefix."""
    prefix = tmp_path / "spare"
    hooks.command = register(hooks.world.sandbox, second_environment(prefix))
    return prefix
