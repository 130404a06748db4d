"""The command that hosts run. It is written into their settings, so it can never change."""

import site
import sys
import sysconfig
from pathlib import Path


def hook_script() -> Path:
    """The installed copy of the client. Unlike `site-packages`, its path does not hold Python's version."""
    for_user = Path(__file__).is_relative_to(site.getusersitepackages())
    return Path(site.getuserbase() if for_user else sysconfig.get_path("data"), "share", "dejavu", "hook.py")


def hook_argv(host: str, *args: str) -> list[str]:
    return [str(_interpreter()), "-I", "-S", str(hook_script()), host, *args]


def _interpreter() -> Path:
    """This Python, by its least versioned name: a rebuilt environment has `python`, but maybe not `python3.11`."""
    running = Path(sys.executable)
    aliases = (running.with_name(name) for name in ("python", "python3"))
    return next((alias for alias in aliases if alias.exists() and alias.samefile(running)), running)
