import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.live.hosts import HOSTS
from tests.live.machine import WHEELHOUSE, Machine
from tests.live.model import Model
from tests.sandbox import SCRIPTS, Sandbox

ROOT = Path(__file__).parents[2]


@pytest.fixture(params=HOSTS, ids=lambda host: type(host).__name__.lower())
def host(request):
    return request.param


@pytest.fixture(scope="session")
def clone(tmp_path_factory):
    """A repository with the files of this working tree, less what git ignores."""
    sandbox = Sandbox(tmp_path_factory.mktemp("clone"))
    clone = sandbox.repository("dejavu")
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, text=True).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    sandbox.run("git", "add", ".", cwd=clone)
    sandbox.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Copy", cwd=clone)
    return clone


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
