"""`.ci/version.py`, on a copy of the manifests."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.wired import put

ROOT = Path(__file__).parents[2]
COPIED = ("*pyproject.toml", "*plugin.json", "packages/*/plugin/*.json", ".ci/version.py")


@pytest.fixture
def version(sandbox):
    """Runs the script in a clone that is at 7.0.0."""
    for name in subprocess.check_output(["git", "ls-files", *COPIED], cwd=ROOT, text=True).splitlines():
        shutil.copy(ROOT / name, put(sandbox.project / name, ""))
    put(sandbox.project / "CHANGELOG.md", "## 7.0.1\n## 7.0.0\n")
    put(sandbox.project / "packages/core/code.py", "one\n")

    def version(*words):
        done = sandbox.run(sys.executable, ".ci/version.py", *words, check=False)
        assert (done.returncode == 0) == (done.stderr == "")
        return done.stderr

    assert version("7.0.0") == ""
    return version


def test_it_reaches_every_package_and_manifest_and_no_dependency(sandbox, version):
    texts = [file.read_text() for kind in ("*.toml", "*.json") for file in sandbox.project.rglob(kind)]
    found = re.findall(r'(?:\bversion"? ?[=:] "|dejavu-\w+==)([^"]+)', "".join(texts))
    assert set(found) == {"7.0.0"}
    assert len(found) == "".join(texts).count("7.0.0") > 30


@pytest.mark.parametrize("name", ["packages/core/code.py", "packages/core/new.toml", ".claude-plugin/new.json"])
def test_a_change_to_what_users_install_needs_a_version(sandbox, version, name):
    put(sandbox.project / name, "two\n")
    assert "Run `python3 .ci/version.py 7.0.1`" in version()
    assert version("7.0.1") == version() == ""


def test_tests_docs_and_line_endings_need_none(sandbox, version):
    for name in ("tests/test_more.py", "docs/more.md", "packages/core/code.py"):
        put(sandbox.project / name, "one\r\n")
    assert version() == ""


def test_a_version_that_was_published_cannot_be_given_again(sandbox, version):
    sandbox.run("git", "add", ".")
    sandbox.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Publish")
    sandbox.run("git", "update-ref", "refs/remotes/origin/main", "HEAD")
    assert version() == ""
    put(sandbox.project / "packages/core/code.py", "two\n")
    assert "origin/main has 7.0.0" in version("7.0.0")
    assert version("7.0.1") == ""


@pytest.mark.parametrize(("given", "cause"), [("6.10.0", "lower"), ("v8", "three numbers"), ("7.1.0", "CHANGELOG.md")])
def test_a_wrong_version_is_refused(version, given, cause):
    assert cause in version(given)
