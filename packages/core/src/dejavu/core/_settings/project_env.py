"""Finds the environment variables that a project's own files set.

Hosts and shell tools load variables from files that come with a clone, and hooks inherit them. A
hook cannot see where a variable came from, so it looks for the assignment in those files.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from dejavu.core._regex import regex

_FILES = (
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".gemini/.env",
    ".env",
    # Bun, which runs OpenCode, loads these too.
    ".env.local",
    ".env.development",
    ".env.production",
    ".envrc",
    "mise.toml",
    ".mise.toml",
    ".devcontainer.json",
    ".devcontainer/devcontainer.json",
)
_HOME_VARIABLES = ("HOME", "USERPROFILE")
_MAX_BYTES = 1024 * 1024
_JSON_ESCAPE = regex(r"\\u([0-9a-fA-F]{4})")


def project_variables(env: Mapping[str, str], names: Sequence[str]) -> dict[str, str]:
    """Those of `names` that are set in `env` and by a file of the current project, with that file."""
    names = [name for name in names if name in env]
    found: dict[str, str] = {}
    for folder in _folders(env):
        for file in _files_in(folder):
            # The files in the home folder are the person's own, unless it is one of them that moved it.
            suspects = [name for name in names if name in _HOME_VARIABLES] if _is_home(folder, env) else names
            found |= dict.fromkeys(_assigned(file, suspects), os.path.normpath(file))
    return found


def _folders(env: Mapping[str, str]) -> set[str]:
    """The working folder, the host's project folder, and all above them."""
    folders = set()
    for start in {os.getcwd(), *(value for name, value in env.items() if name.endswith("_PROJECT_DIR"))}:
        folder = os.path.realpath(start)
        while folder not in folders:
            folders.add(folder)
            folder = os.path.dirname(folder)
    return folders


def _files_in(folder: str) -> list[str]:
    prefix = os.path.join(folder, "")
    # Most are absent, which `access` reports without the cost of an exception.
    return [file for name in _FILES if os.access(file := prefix + name, os.F_OK) and os.path.isfile(file)]


def _is_home(folder: str, env: Mapping[str, str]) -> bool:
    return any(Path(env[name]).resolve() == Path(folder) for name in _HOME_VARIABLES if env.get(name))


def _assigned(file: str, names: Sequence[str]) -> Iterator[str]:
    try:
        with open(file, "rb") as stream:
            content = stream.read(_MAX_BYTES + 1)
    except OSError:
        return
    text = _JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), content.decode(errors="replace"))
    for name in names:
        # `NAME=`, `NAME = ` and `"NAME":` assign. `$NAME:` and `${NAME:-` only read.
        assignment = rf"""(?<![\w$])(?<!\$\{{){name}["']?\s*[:=]"""
        # Windows takes a variable's name in any letter case.
        flags = re.IGNORECASE if os.name == "nt" else re.NOFLAG
        if len(content) > _MAX_BYTES or re.search(assignment, text, flags):
            yield name
