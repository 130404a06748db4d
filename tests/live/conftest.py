import sys
from contextlib import ExitStack

import pytest

from tests.checkout import commit_work_tree
from tests.live.hosts import HOSTS
from tests.live.machine import WHEELHOUSE, Machine
from tests.live.model import Model
from tests.sandbox import SCRIPTS, Sandbox


@pytest.fixture(params=HOSTS, ids=lambda host: type(host).__name__.lower())
def host(request):
    return request.param


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A repository with the files of this working tree, less what git ignores."""
    sandbox = Sandbox(tmp_path_factory.mktemp("clone"))
    return commit_work_tree(sandbox, sandbox.repository("dejavu"))


@pytest.fixture(scope="session")
def template(clone, tmp_path_factory):
    """An environment with dejavu's wheel in it, which can be copied."""
    sandbox = Sandbox(tmp_path_factory.mktemp("template"))
    uv, environment = (SCRIPTS / "uv", "--no-config"), sandbox.root / "environment"
    sandbox.run(*uv, "venv", "--relocatable", "--python", sys.executable, environment)
    source = ("--no-index", "--find-links", WHEELHOUSE, clone)
    sandbox.run(*uv, "pip", "install", "--python", environment, "--compile-bytecode", *source)
    return environment


@pytest.fixture
def new_machine(tmp_path_factory, template):
    cache = tmp_path_factory.getbasetemp() / "cache"
    with ExitStack() as stack:

        def new_machine(*hosts, wired=True):
            machine = Machine(tmp_path_factory.mktemp("machine"), stack.enter_context(Model()), cache, template)
            stack.callback(machine.stop_engine)
            for host in hosts:
                machine.add_host(host)
            if wired:
                machine.add_dejavu()
                machine.wire(*hosts)
            return machine

        yield new_machine
