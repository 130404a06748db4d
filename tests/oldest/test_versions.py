"""`nox -s oldest` really runs on the oldest versions that dejavu says it works with."""

import sqlite3
import sys
import tomllib
from importlib.metadata import version
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from dejavu.core._sqlite import OLDEST_SQLITE

CLONE = Path(__file__).parents[2]
PROJECTS = [CLONE, CLONE / "installers", *CLONE.glob("packages/*")]
DECLARED = {
    line
    for project in PROJECTS
    for line in tomllib.loads((project / "pyproject.toml").read_text())["project"]["dependencies"]
    if not line.startswith("dejavu-")
}


def test_the_oldest_sqlite_is_loaded_here_and_in_a_new_process(sandbox):
    assert sqlite3.sqlite_version_info[:2] == OLDEST_SQLITE
    # As the hook loads it.
    code = "import site; site.main(); import sqlite3; print(sqlite3.sqlite_version)"
    assert sandbox.run(sys.executable, "-I", "-S", "-c", code).stdout.strip() == sqlite3.sqlite_version


@pytest.mark.parametrize("line", sorted(DECLARED))
def test_each_dependency_is_at_its_declared_minimum(line):
    requirement = Requirement(line)
    if requirement.marker and not requirement.marker.evaluate():
        pytest.skip("for another system")
    (minimum,) = (each.version for each in requirement.specifier if each.operator in (">=", "==", "~="))
    assert Version(version(requirement.name)) == Version(minimum)
