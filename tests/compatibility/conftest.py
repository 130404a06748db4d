"""The first release, built from this repository's history, and a machine that used it and was then upgraded."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.compatibility.user import User
from tests.sandbox import Sandbox

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "56b6be6fe315175e8bb7db479a3b5464011947e7"


def uv(*words):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *words], check=True)


def wheel_of(source, folder):
    uv("build", "--wheel", "--out-dir", folder, source)
    return next(folder.glob("*.whl"))


def install(wheel, environment):
    """Returns the folder of its programs."""
    if not environment.exists():
        uv("venv", "--python", sys.executable, environment)
    uv("pip", "install", "--python", environment, "--reinstall-package", "dejavu-all", wheel)
    return environment / "bin"


@pytest.fixture(scope="session")
def old_source(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old-source")
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"The history must reach {FIRST_RELEASE}. Try `git fetch --unshallow`."
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


@pytest.fixture(scope="session")
def old_wheel(old_source, tmp_path_factory):
    return wheel_of(old_source, tmp_path_factory.mktemp("old-wheel"))


@pytest.fixture(scope="session")
def old_programs(old_wheel, tmp_path_factory):
    """Those of a teammate who has not upgraded."""
    return install(old_wheel, tmp_path_factory.mktemp("teammate") / "environment")


@pytest.fixture(scope="session")
def user(old_source, old_wheel, tmp_path_factory):
    """The upgrade replaces the package and nothing else: no installer runs, and the old engine is still up."""
    root = tmp_path_factory.mktemp("user")
    new_wheel = wheel_of(ROOT, root / "wheel")
    user = User(Sandbox(root, install(old_wheel, root / "environment")), old_source)
    try:
        user.use_the_old_release()
        install(new_wheel, root / "environment")
        yield user
    finally:
        user.sandbox.dejavu("engine", "stop")
