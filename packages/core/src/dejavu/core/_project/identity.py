"""What tells one repository from another, wherever its folder is: a random id in its git folder."""

import os
import re
from pathlib import Path

from dejavu.core._files import write_atomically
from dejavu.core._model.gates import fingerprint
from dejavu.core._project.repository import first_line, git_folder_of
from dejavu.core._regex import regex

_ID_BYTES = 16
_ID = regex(rb"[0-9a-f]{32}")
_MOST_BYTES = 64 * 1024
# Without the user and the password, which change from one clone to the next.
_ORIGIN = regex(rb'^\[remote "origin"\][^\[]*?^\s*url\s*=\s*(?:\w+://)?(?:\S*@)?(\S+?)(?:\.git)?/?\s*$', re.M)


def id_file(root: str) -> str:
    return os.path.join(git_folder_of(root), "dejavu-id")


def read_id(root: str) -> str:
    """The id of the repository at `root`, or "" if it has none."""
    line = first_line(id_file(root))
    return line.decode() if _ID.fullmatch(line) else ""


def write_id(root: str, wanted: str = "") -> str:
    """Give the repository this id or a new one, and return it. Gives "" where it cannot be written."""
    file, written = Path(id_file(root)), wanted or os.urandom(_ID_BYTES).hex()
    if not os.access(file.parent, os.W_OK):
        return ""
    try:
        write_atomically(file, f"{written}\n".encode())
    except OSError:
        return ""
    return written


def origin_of(root: str) -> str:
    """A fingerprint of the address that the repository was cloned from, or ""."""
    config = os.path.join(git_folder_of(root), "config")
    if not (os.path.isfile(config) and os.access(config, os.R_OK)):
        return ""
    with open(config, "rb") as stream:
        found = _ORIGIN.search(stream.read(_MOST_BYTES))
    return fingerprint(found[1].decode(errors="replace").replace(":", "/")) if found else ""
