"""One machine for each host, with that host's wheel and dejavu-core's and no other, wired by its own installer."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.adapters import HOSTS
from tests.contract.hosts import AGENTS
from tests.sandbox import Sandbox

PACKAGES = Path(__file__).parents[2] / "packages"


def uv(*words):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], check=True)


def wheel(package, folder):
    uv("build", "--wheel", "--out-dir", folder, PACKAGES / package)
    return next(folder.glob(f"dejavu_{package}-*.whl"))


@pytest.fixture(scope="session")
def core_wheel(tmp_path_factory):
    return wheel("core", tmp_path_factory.mktemp("wheels"))


@pytest.fixture(scope="session", params=HOSTS)
def host(request):
    return request.param


@pytest.fixture(scope="session")
def machine(host, core_wheel, tmp_path_factory):
    """Its scenarios share one store and one resident engine, so each has a repository and programs of its own."""
    root = tmp_path_factory.mktemp(host)
    environment = root / "environment"
    uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, core_wheel, wheel(host, root))
    sandbox = Sandbox(root, environment / "bin")
    (root / "bin").mkdir()
    sandbox.env |= {"DEJAVU_RESIDENT": "1", "PATH": f"{root / 'bin'}:{os.defpath}"}
    program = sandbox.scripts / f"dejavu-{host}"
    sandbox.run(program, "install")
    yield sandbox
    sandbox.run(program, "engine", "stop")


@pytest.fixture
def open_agent(host, machine, request):
    """Starts the host in a folder, by default the scenario's own repository."""
    project = machine.repository(f"{request.node.originalname}-{os.urandom(2).hex()}")

    def open_agent(folder=project, **options):
        agent = AGENTS[host](machine, folder, **options)
        request.addfinalizer(agent.close)
        return agent

    return open_agent


@pytest.fixture
def agent(open_agent):
    return open_agent()


@pytest.fixture
def script(machine):
    """Puts a shell script on PATH."""

    def script(name, body):
        path = machine.root / "bin" / name
        path.write_text(f"#!/bin/sh\n{body}\n", encoding="utf-8")
        path.chmod(0o755)

    return script


@pytest.fixture
def program(script):
    """Puts a program on PATH that fails until a file named `mended` is in its working folder. Returns its name."""

    def program(error="error: the release channel is frozen", name=None):
        name = name or "ship" + "".join(chr(ord("g") + byte % 20) for byte in os.urandom(12))
        script(name, f"[ -e mended ] && exit\necho '{error}' >&2\nexit 3")
        return name

    return program
