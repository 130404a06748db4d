"""Finds and reads the predecessor's stores. They are never written."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from pydantic.alias_generators import to_camel
from pydantic_core import PydanticUseDefault

from dejavu.core._errors import DejavuError
from dejavu.core._model.gates import Status
from dejavu.core._project.repository import repository_root
from dejavu.core._store.gate_file import decode_json

_IN_PROJECT = Path(".opencode", "dejavu")
_MAX_BYTES = 32 * 1024 * 1024


def _or_default(value: object, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise PydanticUseDefault from None


# Over its releases the predecessor added and changed fields. One that makes no sense must not cost the record.
_Lenient = WrapValidator(_or_default)


class OldGate(BaseModel):
    """One record of the predecessor's `gates.json`."""

    model_config = ConfigDict(alias_generator=to_camel)

    key: str = Field(pattern=r"^[0-9a-f]{12}$")
    signature: str = Field(min_length=1)
    tool: str = Field(min_length=1)
    status: Status
    count: Annotated[int, Field(ge=0, le=10**9), _Lenient] = 0
    sessions: Annotated[list[str], _Lenient] = []
    first_seen: Annotated[datetime | None, _Lenient] = None
    last_seen: Annotated[datetime | None, _Lenient] = None
    snippet: Annotated[str, _Lenient] = ""
    correction: Annotated[str, _Lenient] = ""
    correction_origin: Annotated[str | None, _Lenient] = None
    feedback_demoted: Annotated[bool, _Lenient] = False


@dataclass(frozen=True, slots=True)
class OldStore:
    """One `gates.json` of the predecessor."""

    file: Path
    project: Path | None
    """None for the global store."""

    def read(self) -> list[OldGate | None]:
        """Its records, with None for each that is not valid."""
        gates = _load(self.file).get("gates")
        if not isinstance(gates, list):
            raise DejavuError(f"{self.file} has no list of gates.")
        return list(map(_validate, gates))


def find_stores(path: Path | None) -> list[OldStore]:
    """With a path, the store that it names. Without: the global one, this project's, and those in the index."""
    home = Path(os.environ.get("DEJAVU_HOME") or "~/.config/opencode/dejavu").expanduser().resolve()
    if path:
        return [_store_at(path.resolve(), home)]
    here = Path.cwd()
    projects = [*_up_to_repository(here), *_indexed_projects(home / "index.json")]
    found = [OldStore(home / "gates.json", None)]
    found += [OldStore(project / _IN_PROJECT / "gates.json", project) for project in projects]
    return [store for store in dict.fromkeys(found) if os.path.isfile(store.file)]


def _store_at(path: Path, home: Path) -> OldStore:
    candidates = (path, path / _IN_PROJECT / "gates.json", path / "gates.json")
    if not (file := next(filter(Path.is_file, candidates), None)):
        raise DejavuError(f"There is no gates.json in {path} or in {path / _IN_PROJECT}.")
    if file.parent.parts[-2:] == _IN_PROJECT.parts:
        return OldStore(file, file.parents[2])
    is_global = file.parent == home or file.with_name("index.json").exists()
    return OldStore(file, None if is_global else Path.cwd())


def _up_to_repository(folder: Path) -> Iterator[Path]:
    """The folder and those above it in its repository. Older releases kept a store in any of them."""
    for each in (folder, *folder.parents):
        yield each
        if repository_root(str(each)):
            return


def _indexed_projects(index: Path) -> Iterator[Path]:
    """The projects that the predecessor's `index.json` names."""
    if not index.is_file():
        return
    keys = _load(index).get("keys")
    if not isinstance(keys, dict):
        return
    for entry in keys.values():
        projects = isinstance(entry, dict) and entry.get("projects")
        if isinstance(projects, list):
            yield from (Path(name) for name in projects if isinstance(name, str) and os.path.isabs(name))


def _load(file: Path) -> dict[str, Any]:
    if file.stat().st_size > _MAX_BYTES:
        raise DejavuError(f"{file} is over {_MAX_BYTES // 2**20} MiB, which no store of the predecessor is.")
    document = decode_json(file, file.read_bytes())
    if not isinstance(document, dict) or document.get("version") != 1:
        raise DejavuError(f'{file} is not a store of the predecessor: it lacks "version": 1.')
    return document


def _validate(record: object) -> OldGate | None:
    try:
        return OldGate.model_validate(record)
    except ValidationError:
        return None
