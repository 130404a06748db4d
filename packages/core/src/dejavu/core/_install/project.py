"""The parts of installing into a project: a check of its links, a launcher, and a clean `git status`."""

import json
import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from dejavu.core._config_files import read_file
from dejavu.core._install.changes import Change
from dejavu.core._install.host_setup import WINDOWS, HostSetup, launcher, quote_for_sh

_USED_BY = "# Used by "


def link_out_of_project(setup: HostSetup, path: Path) -> str | None:
    """If a project's file is reached through a link that leaves its working tree: a sentence saying so."""
    project = setup.target.project
    # In the home folder, a project's settings are the user's own, and may be links to their dotfiles.
    if project is None or project.resolve() == setup.target.home.resolve():
        return None
    root, real = Path(os.path.realpath(project)), Path(os.path.realpath(path))
    if real.is_relative_to(root) and ".git" not in map(str.lower, real.relative_to(root).parts):
        return None
    return f"{path} leads through a link to {real}, outside the project's files"


def launchers(setup: HostSetup, *, wanted: bool) -> Iterator[Change]:
    """The changes to the scripts in the user's home through which a project's hooks start dejavu.

    Each launcher lists the projects that use it, and goes with the last of them.
    """
    argv = list(setup.target.argv)
    this_project = _USED_BY + json.dumps(str(setup.target.project))
    bodies = {".sh": [f'exec {quote_for_sh(argv, windows=WINDOWS)} "$@"']}
    if WINDOWS:
        bodies[".argv"] = argv
    for suffix, body in bodies.items():
        path = setup.target.home / launcher(setup.host.name, suffix)
        old = read_file(path)
        lines = os.fsdecode(old or b"").splitlines()
        others = {line for line in lines if line.startswith(_USED_BY)} - {this_project}
        if wanted:
            yield Change(path, old, _joined([*body, *sorted({this_project, *others})]))
        elif others:
            yield Change(path, old, _joined([line for line in lines if line != this_project]))
        else:
            yield Change(path, old, None)


def _joined(lines: list[str]) -> bytes:
    return os.fsencode("\n".join(lines) + "\n")


def exclusions(setup: HostSetup, project: Path, files: Sequence[Path]) -> Iterator[Change]:
    """Have git ignore these files in this clone only. The lines go first, so that the user's own rules win."""
    path = _exclude_file(project)
    if path is None:
        return
    start = f"# dejavu for {setup.host.name} in {json.dumps(str(project))}\n".encode()
    end = b"# end of dejavu\n"
    patterns = "".join(f"/{file.relative_to(project).as_posix()}\n" for file in files).encode()
    block = start + patterns + end if files else b""
    old = read_file(path)
    new, found = re.subn(re.escape(start) + rb"(?:/.*\n)*" + re.escape(end), lambda _: block, old or b"")
    if found or block:
        yield Change(path, old, (new if found else block + new) or None)


def _exclude_file(project: Path) -> Path | None:
    question = ["git", "rev-parse", "--git-path", "info/exclude"]
    try:
        answer = subprocess.run(question, cwd=project, capture_output=True, check=True).stdout
    except (FileNotFoundError, subprocess.CalledProcessError):
        return None
    return (project / os.fsdecode(answer.removesuffix(b"\n"))).resolve()
