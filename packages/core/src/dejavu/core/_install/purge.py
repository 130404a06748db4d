"""Finds and deletes what dejavu has stored, for `uninstall --purge`.

Only names that dejavu uses are deleted. Its folders can hold other things: `DEJAVU_HOME` may point
anywhere, and on Windows the program's own environment is in the same folder as the store.
"""

import contextlib
import os
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from dejavu.core._errors import DejavuError
from dejavu.core._install.changes import records_folder
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.manifest import InstallManifest
from dejavu.core._paths import Paths
from dejavu.core._project.identity import id_file
from dejavu.core._project.workspace import Disk
from dejavu.core._store import Store
from dejavu.core.hosts import Host

# `*` takes in a file's temporary copies, its damaged copies and SQLite's journals.
_IN_CONFIG = ("config.toml", "gates.json*", "rules.toml", ".*.tmp")
_IN_STATE = ("state.db*", "log.jsonl*", "log.1.jsonl*", "paused-until", "told-*", "trust", "install", "run", ".*.tmp")
_IN_PROJECT = (".gitignore", "gates.json*", "rules.toml", ".*.tmp")


@dataclass(slots=True)
class StoredData:
    """What a purge deletes, and what it leaves."""

    paths: list[Path] = field(default_factory=list)
    folders: list[Path] = field(default_factory=list)
    """These go too, if they are empty afterwards."""
    shared: list[Path] = field(default_factory=list)
    """Projects' `.dejavu` folders that git tracks. They are the team's, and stay."""

    def add(self, folder: Path, patterns: Sequence[str]) -> None:
        found = sorted({path for pattern in patterns for path in folder.glob(pattern)})
        self.paths += [path for path in found if path not in self.paths]
        self.folders.append(folder)

    def delete(self) -> None:
        for path in self.paths:
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
        for folder in self.folders:
            with contextlib.suppress(OSError):
                folder.rmdir()


def find_stored_data() -> StoredData:
    paths, data = Paths.locate(), StoredData()
    # The projects come first: reading the database can create its journals.
    roots = _project_roots(paths)
    data.paths += [file for root in roots if (file := Path(id_file(root))).is_file()]
    for folder in (Path(root, ".dejavu") for root in roots):
        if folder.is_symlink() or not folder.is_dir():
            continue
        if _is_tracked(folder):
            data.shared.append(folder)
        else:
            data.add(folder, _IN_PROJECT)
    data.add(paths.config, _IN_CONFIG)
    data.add(paths.state, _IN_STATE)
    if os.environ.get("DEJAVU_HOME"):
        data.folders.append(paths.state.parent)
    return data


def project_installs(hosts: Sequence[Host]) -> Iterator[HostSetup]:
    """The projects that `install --project` has wired, found from the files that it wrote."""
    files = InstallManifest.load(records_folder()).files
    folders = sorted({folder for file in files for folder in file.parents[:3]})
    for host in hosts:
        for_the_user = HostSetup.of(host).wiring.hooks.path
        for folder in folders:
            setup = HostSetup.of(host, folder)
            if setup.wiring.hooks.path in files and setup.wiring.hooks.path != for_the_user:
                yield setup


def _project_roots(paths: Paths) -> list[str]:
    """Of the current project, and of those that the store knows."""
    scopes = [Disk(None).locate(os.getcwd()).project]
    # A store that is damaged is one more reason to purge.
    store = Store.snapshot(paths)
    with contextlib.suppress(DejavuError, OSError), contextlib.closing(store), store.transaction():
        scopes += store.scopes.all()
    return sorted({scope.root for scope in scopes if scope.root})


def _is_tracked(folder: Path) -> bool:
    try:
        listed = subprocess.run(["git", "ls-files", "."], cwd=folder, capture_output=True)
    except FileNotFoundError:
        # Without git there is no telling, and a team's file must not be deleted on a guess.
        return True
    return bool(listed.stdout) or (listed.returncode != 0 and (folder.parent / ".git").exists())
