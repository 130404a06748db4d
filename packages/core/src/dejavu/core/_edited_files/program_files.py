"""The files with which people extend the catalogue: their own, and a project's once they are trusted."""

import functools
import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from dejavu.core._catalogue import Catalogue, Entry, built_in, use
from dejavu.core._catalogue.reading import MAX_BYTES, read_entries
from dejavu.core._errors import DejavuError
from dejavu.core._gates.service import GateService
from dejavu.core._paths import path_in
from dejavu.core._project.workspace import Place
from dejavu.core._store.gate_file import stamp_of
from dejavu.core._trust import TrustItem, is_trusted

FOLDER = "programs"
MAX_FILES = 100


@dataclass(frozen=True, slots=True, eq=False)
class ProgramFile:
    path: Path
    entries: tuple[Entry, ...] = ()
    lines: tuple[str, ...] = ()
    mistake: str = ""
    """The first one, with its line. Such a file adds nothing."""

    @property
    def trust_item(self) -> TrustItem:
        return TrustItem("programs", self.path.name, self.lines)


def use_catalogue(service: GateService, place: Place) -> Catalogue:
    """Costs a look for each of the two folders, where there are none."""
    files = (
        *own_files(service),
        *(file for file in project_files(service, place) if is_in_force(service, place, file)),
    )
    catalogue = _catalogue_of(files) if files else built_in
    use(catalogue)
    return catalogue


def own_files(service: GateService) -> Iterator[ProgramFile]:
    return _files_in(path_in(service.store.paths.config, FOLDER)) if service.store.paths else iter(())


def project_files(service: GateService, place: Place) -> Iterator[ProgramFile]:
    return _files_in(path_in(place.worktree, ".dejavu", FOLDER)) if service.workspace.knows_files else iter(())


def is_in_force(service: GateService, place: Place, file: ProgramFile) -> bool:
    return is_trusted(service.store, service.settings, place.project.id, file.trust_item)


def _files_in(folder: Path) -> Iterator[ProgramFile]:
    if os.access(folder, os.R_OK | os.X_OK) and os.path.isdir(folder):
        # Editors and macOS leave hidden files beside the real ones.
        names = sorted(name for name in os.listdir(folder) if name.lower().endswith(".toml") and name[0] != ".")
        for path in filter(os.path.isfile, (folder / name for name in names[:MAX_FILES])):
            yield _read(path, stamp_of(path))
        for path in (folder / name for name in names[MAX_FILES:][:1]):
            yield ProgramFile(path, mistake=f"{path}:1: Only the first {MAX_FILES} files of a folder are read.")


@functools.lru_cache(maxsize=2 * MAX_FILES)
def _read(path: Path, _stamp: str) -> ProgramFile:
    try:
        with path.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
        entries = read_entries(content, str(path))
    except OSError as error:
        return ProgramFile(path, mistake=f"{path}:1: It cannot be read: {error.strerror}.")
    except DejavuError as error:
        return ProgramFile(path, mistake=str(error))
    lines = (line.strip() for line in content.decode("utf-8-sig").split("\n"))
    return ProgramFile(path, tuple(entries), tuple(filter(None, lines)))


@functools.lru_cache(maxsize=8)
def _catalogue_of(files: tuple[ProgramFile, ...]) -> Catalogue:
    return Catalogue([entry for file in files for entry in file.entries])
