"""For each earlier release, a machine that installed it from a git URL, used it, and ran `pip install -U`."""

import subprocess
import sys

import pytest

from tests.checkout import ROOT, commit_work_tree
from tests.compatibility.user import User
from tests.sandbox import Sandbox

RELEASES = ("56b6be6fe315175e8bb7db479a3b5464011947e7", "e5a739036032b5489a680f93ebe53126cbe5824a")


def run(*words):
    subprocess.run(list(map(str, words)), check=True)


def install(url, environment):
    """Returns the folder of its programs."""
    uv = (sys.executable, "-m", "uv", "--quiet")
    run(*uv, "venv", "--python", sys.executable, environment)
    run(*uv, "pip", "install", "--python", environment, url)
    return environment / "bin"


@pytest.fixture(scope="session", params=RELEASES, ids=lambda commit: commit[:7])
def user(request, tmp_path_factory):
    """The upgrade replaces the package and nothing else: no installer runs, and the old engine is still up."""
    publisher = Sandbox(tmp_path_factory.mktemp("publisher"))
    fetched = publisher.run("git", "fetch", ROOT, "HEAD", check=False)
    found = publisher.run("git", "reset", "--hard", request.param, check=False)
    assert found.returncode == 0, f"The history must reach that commit. Try `git fetch --unshallow`. {fetched.stderr}"
    url, root = f"git+{publisher.project.as_uri()}", tmp_path_factory.mktemp("user")
    user = User(Sandbox(root, install(url, root / "environment")), publisher.project)
    user.not_upgraded = install(url, root / "second-environment")
    try:
        user.use_the_old_release()
        commit_work_tree(publisher, publisher.project)
        pip = (sys.executable, "-m", "pip", "--python", user.sandbox.scripts / "python")
        assert user.old_engine.is_running()
        run(*pip, "install", "--quiet", "--no-compile", "-U", url)
        yield user
    finally:
        user.sandbox.dejavu("engine", "stop")
