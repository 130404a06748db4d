"""Build the environment that the plugins' hooks name, from the source around this file, in the background.

It is the environment that `bootstrap.py` builds, so one copy and one engine serve every plugin and the installer.
"""

import fcntl
import os
import re
import subprocess
import sys
import time
import tomllib
from pathlib import Path

from installers import bootstrap

FIRST_PAUSE_SECONDS = 5 * 60
LONGEST_PAUSE_SECONDS = 24 * 60 * 60


def source_version() -> str:
    return str(tomllib.loads((bootstrap.CLONE / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"])


def prepare(environment: Path) -> None:
    data = environment.parent
    data.mkdir(parents=True, exist_ok=True)
    # One byte for each attempt since the last that worked. Its lock is the right to make one.
    with (data / "setup.attempts").open("ab", buffering=0) as attempts:
        try:
            fcntl.flock(attempts, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return
        if _is_pausing(os.fstat(attempts.fileno())) or _is_current(environment):
            return
        attempts.write(b".")
        _log_to(data / "setup.log")
        print(f"{time.ctime()}: installing {bootstrap.CLONE} into {environment}", flush=True)
        bootstrap.build_environment(environment, bootstrap.CLONE)
        bootstrap.link_programs(environment)
        print("dejavu is ready.", flush=True)
        attempts.truncate(0)


def _is_pausing(attempts: os.stat_result) -> bool:
    pause = min(FIRST_PAUSE_SECONDS << attempts.st_size >> 1, LONGEST_PAUSE_SECONDS)
    return attempts.st_size > 0 and abs(time.time() - attempts.st_mtime) < pause


def _is_current(environment: Path) -> bool:
    """A newer dejavu is left alone, or plugins at two versions would keep replacing each other's."""
    python = bootstrap.program(environment, "python")
    if not python.exists():
        return False
    question = "from importlib.metadata import version; print(version('dejavu-all'))"
    installed = subprocess.run([python, "-I", "-c", question], capture_output=True, text=True).stdout
    return _release(installed) >= _release(source_version())


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _log_to(path: Path) -> None:
    with path.open("wb") as log:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(log.fileno(), stream.fileno())


if __name__ == "__main__":
    # A host may kill a hook's process group, and a terminal may close.
    os.setsid()
    if os.fork() == 0:
        prepare(bootstrap.default_folder())
