"""Asks git about a checkout."""

import os
import sys
from pathlib import Path

_SECONDS = 1


def ask_git(checkout: str | Path, *arguments: str, seconds: float = _SECONDS) -> bytes:
    """What git prints, or nothing if it gives no answer."""
    import subprocess  # Slow to import, and few calls need it.

    # The repository must not choose what runs: not through a `git` in its own folder, nor through its settings.
    name = "git.exe" if sys.platform == "win32" else "git"
    programs = (Path(folder, name) for folder in os.get_exec_path() if os.path.isabs(folder))
    if not (git := next(filter(os.path.isfile, programs), None)):
        return b""
    command = [str(git), "-c", "core.fsmonitor=", *arguments]
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    try:
        done = subprocess.run(command, input=b"", capture_output=True, cwd=checkout, env=env, timeout=seconds)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return b""
    return done.stdout


def listed_by_git(checkout: str | Path, *arguments: str, seconds: float = _SECONDS) -> bytes:
    return ask_git(checkout, "ls-files", *arguments, seconds=seconds)
