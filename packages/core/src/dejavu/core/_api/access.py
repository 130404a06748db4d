"""What the public classes share: opening a project's store, and checking a correction."""

import contextlib
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._errors import DejavuError
from dejavu.core._messages import CORRECTION_LENGTH
from dejavu.core._model.gates import Correction
from dejavu.core._paths import Paths
from dejavu.core._scrub import scrub


@dataclass(frozen=True, slots=True)
class Access:
    """A folder of a project, and the store to open for it."""

    folder: str
    paths: Paths

    @classmethod
    def of(cls, project: str | os.PathLike[str], home: str | os.PathLike[str] | None) -> "Access":
        if not os.path.isdir(project):
            raise DejavuError(f"{os.fspath(project)} is not a folder.")
        with _as_dejavu_error():
            return cls(os.path.abspath(project), Paths.locate(home))

    @contextlib.contextmanager
    def open(self, *, write: bool = False) -> Iterator[ProjectGates]:
        with _as_dejavu_error(), open_project(self.folder, self.paths, write=write) as project:
            yield project


def correction_from(text: str, author: Literal["user", "agent"]) -> Correction:
    if author not in ("user", "agent"):
        raise DejavuError(f"The author is 'user' or 'agent', and not {author!r}.")
    text = scrub(text).strip()
    if not 0 < len(text) <= CORRECTION_LENGTH:
        allowed = f"A correction has 1 to {CORRECTION_LENGTH} characters"
        raise DejavuError(f"{allowed}, and this one has {len(text)}.")
    return Correction(text, author, knows_fix=True)


@contextlib.contextmanager
def _as_dejavu_error() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DejavuError(str(error)) from error
