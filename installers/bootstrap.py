"""Install dejavu from this clone into an environment of its own, and wire it into your coding agents.

Needs Python 3.11 or newer and nothing else. Run it again to upgrade.
"""

import argparse
import contextlib
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import venv
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 - this script is what meets an old Python first
    sys.exit(f"error: dejavu needs Python 3.11 or newer, and {sys.executable} is {sys.version.split()[0]}.")

WINDOWS = sys.platform == "win32"
CLONE = Path(__file__).resolve().parent.parent
PROGRAMS = ("dejavu", "dejavu-install", "deja-vu-scan-memory", "deja-vu-lint-memory", "deja-vu-feedback-report")


def default_folder() -> Path:
    """Hook commands name this folder, so it holds no version."""
    data = os.environ.get("LOCALAPPDATA" if WINDOWS else "XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(data, "dejavu", "venv").absolute()


def bin_folder() -> Path:
    return Path(os.environ.get("XDG_BIN_HOME") or Path.home() / ".local" / "bin")


def program(folder: Path, name: str) -> Path:
    return folder / "Scripts" / f"{name}.exe" if WINDOWS else folder / "bin" / name


def build_environment(folder: Path, source: Path | str) -> None:
    """Install `source` into the environment at `folder`, which is made anew unless it works."""
    python = program(folder, "python")
    if not _succeeds(python, "-I", "-m", "pip", "--version"):
        print("  Creating the environment", flush=True)
        venv.create(folder, clear=True, symlinks=not WINDOWS)
        if not _succeeds(python, "-I", "-m", "ensurepip", "--default-pip"):
            _borrow_pip(python)
    _pip_install([python, "-I", "-m", "pip"], source)


def link_programs(folder: Path) -> None:
    """Put the environment's programs in the user's bin folder, over nobody else's."""
    bin_folder().mkdir(parents=True, exist_ok=True)
    for source in (program(folder, name) for name in PROGRAMS):
        link = bin_folder() / source.name
        if link.exists() and not _leads_to(link, folder):
            print(f"{link} is another installation's, and was left alone. This one's is {source}.")
            continue
        link.unlink(missing_ok=True)
        if WINDOWS:
            shutil.copy(source, link)
        else:
            link.symlink_to(source)


def _remove(folder: Path) -> None:
    for link in (bin_folder() / program(folder, name).name for name in PROGRAMS):
        if link.exists() and _leads_to(link, folder):
            link.unlink()
    shutil.rmtree(folder)
    with contextlib.suppress(OSError):
        folder.parent.rmdir()


def _leads_to(link: Path, folder: Path) -> bool:
    """On Windows a program is a copy, which holds the path of its Python."""
    return os.fsencode(folder) in link.read_bytes() if WINDOWS else link.resolve().is_relative_to(folder.resolve())


def _borrow_pip(python: Path) -> None:
    """Debian and Ubuntu ship Python without ensurepip. Its own pip, if it has one, can fill another environment."""
    pip: list[Path | str] = [sys.executable, "-m", "pip", "--python", python]
    if not _succeeds(*pip, "--version"):
        remedy = "On Debian and Ubuntu, run `sudo apt install python3-venv`. Then run this again."
        sys.exit(f"error: {sys.executable} has neither ensurepip nor a recent pip. {remedy}")
    _pip_install(pip, "pip")


def _pip_install(pip: list[Path | str], source: Path | str) -> None:
    """Run pip, and pass on a line for each package as it gets there. Its errors go straight to stderr."""
    command = [*pip, "install", "--no-user", "--disable-pip-version-check", source]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, errors="replace") as process:
        for line in process.stdout or ():
            step = _progress(line)
            if step:
                print(f"  {step}", flush=True)
    if process.returncode:
        sys.exit(f"error: pip could not install {source}. Its reasons are above; fix that and run this again.")


def _progress(line: str) -> str:
    """What a line of pip's output says about its progress, in short. Empty for most lines."""
    package = re.match(r"Collecting ([\w.-]+)", line)
    if package:
        return f"Fetching {package[1]}"
    if line.startswith("Processing "):
        return "Building the package"
    if line.startswith("Installing collected packages"):
        return "Installing the packages"
    return ""


def _succeeds(*command: Path | str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def _install(folder: Path, hosts: list[str]) -> int:
    if sqlite3.sqlite_version_info < (3, 34):
        found = f"{sys.executable} has {sqlite3.sqlite_version}"
        remedy = "Run this with a Python that brings its own, such as one from uv or conda-forge."
        sys.exit(f"error: dejavu needs SQLite 3.34 or newer, and {found}. {remedy}")
    print(f"Installing dejavu into {folder}", flush=True)
    if WINDOWS:
        # A running engine keeps the environment's libraries from being replaced.
        _succeeds(program(folder, "dejavu"), "engine", "stop")
    build_environment(folder, CLONE)
    link_programs(folder)
    print("Wiring your agents", flush=True)
    code = subprocess.run([program(folder, "dejavu-install"), *hosts]).returncode
    if bin_folder() not in map(Path, os.get_exec_path()):
        print(f"dejavu is in {bin_folder()}. Add that folder to your PATH.")
    return code


def _uninstall(folder: Path, purge: bool) -> int:
    installer = program(folder, "dejavu-install")
    if not _succeeds(installer, "--help"):
        sys.exit(f"error: {folder} holds no working dejavu. If hooks are left over, install once more first.")
    flags = ["--uninstall", "--purge"] if purge else ["--uninstall"]
    if subprocess.run([installer, *flags]).returncode:
        return 1
    _remove(folder)
    print(f"Removed {folder}." if purge else f"Removed {folder}. What dejavu has learned stays.")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("hosts", nargs="*", default=[], metavar="HOST", help="by default, every one that is found")
    choice.add_argument("--uninstall", action="store_true", help="unwire every host and delete the environment")
    parser.add_argument("--purge", action="store_true", help="with --uninstall, delete all stored data too")
    options = parser.parse_args()
    if options.purge and not options.uninstall:
        parser.error("--purge goes with --uninstall")
    try:
        if options.uninstall:
            return _uninstall(default_folder(), options.purge)
        return _install(default_folder(), options.hosts)
    except OSError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    sys.exit(main())
