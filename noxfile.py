"""Every check of the project. `python3 tests/run.py [nox arguments]` runs them on a machine with only Python."""

import os
import shutil
import subprocess
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.default_venv_backend = "uv|virtualenv"
nox.options.sessions = ["lint", "tests"]

PYPROJECT = nox.project.load_toml("pyproject.toml")


def find_pythons() -> dict[str, str]:
    """Each supported Python here, by version. Each is tried, since a pyenv shim can be on PATH and not run."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    found = {}
    for version in (f"3.{minor}" for minor in range(11, 20)):
        for program in (shutil.which(f"python{version}"), *pyenv.glob(f"versions/*/bin/python{version}")):
            if program and subprocess.run([program, "-c", ""], capture_output=True).returncode == 0:
                found[version] = str(program)
                break
    return found


def install(session: nox.Session, *groups: str) -> None:
    """Install the project from this folder, with these dependency groups."""
    session.install("-e", ".", *nox.project.dependency_groups(PYPROJECT, *groups))


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types, layers and workflows."""
    install(session, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")
    if shutil.which("actionlint"):
        session.run("actionlint", external=True)


@nox.session
@nox.parametrize("python", [nox.param(path, id=version) for version, path in find_pythons().items()] or [None])
def tests(session: nox.Session) -> None:
    """Run the unit and end-to-end tests."""
    install(session, "test")
    session.run("pytest", "-n", "auto", *session.posargs)
