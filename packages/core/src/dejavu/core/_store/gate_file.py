"""The format of `gates.json`, which people edit and commit."""

import json
import re
import stat
import time
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Tool
from dejavu.core._model.gates import COMMAND, Status
from dejavu.core._store.damage import DamagedError

FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024
MAX_ENTRIES = 5_000
ABSENT = "absent"

_CONFLICT_MARKER = re.compile(rb"^<{7} ", re.MULTILINE)
_SAVING_SECONDS = 1


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    key: str = Field(pattern=r"^[\w-]{1,64}$")
    kind: str = Field(default=COMMAND, pattern=r"^[\w-]{1,40}$")
    tool: Tool = "bash"
    pattern: str
    status: Status
    correction: str


class Listing(BaseModel):
    model_config = ConfigDict(frozen=True, extra="allow")

    format: Literal[1]
    gates: list[Entry]

    def says_the_same_as(self, other: "Listing") -> bool:
        return sorted(self.gates, key=lambda entry: entry.key) == sorted(other.gates, key=lambda entry: entry.key)

    def render(self) -> bytes:
        return (json.dumps(self.model_dump(), indent=2, ensure_ascii=False) + "\n").encode(errors="replace")


def stamp_of(path: Path) -> str:
    """Changes whenever the file does."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT
    return f"{found.st_ino}:{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}"


def read_listing(path: Path) -> Listing:
    found = path.stat()
    if not stat.S_ISREG(found.st_mode) or found.st_size > MAX_BYTES:
        raise DejavuError(f"{path} is left alone: it must be a plain file of at most {MAX_BYTES // 2**20} MiB.")
    content = path.read_bytes()
    if not content and abs(time.time() - found.st_mtime) < _SAVING_SECONDS:
        raise DejavuError(f"{path} is being saved. Try again.")
    if _CONFLICT_MARKER.search(content):
        raise DejavuError(f"{path} has a merge conflict. Resolve it, and its gates apply again.")
    return _validate(path, content, decode_json(path, content))


def decode_json(path: Path, content: bytes) -> object:
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        raise DamagedError(f"{path}:{error.lineno}: not valid JSON: {error.msg}.") from None
    except (ValueError, RecursionError):
        raise DamagedError(f"{path}:1: not JSON saved as UTF-8.") from None


def _validate(path: Path, content: bytes, document: object) -> Listing:
    if isinstance(document, dict):
        written, gates = document.get("format"), document.get("gates")
        if isinstance(written, int) and written > FORMAT:
            raise DejavuError(f"{path} has format {written}, from a newer dejavu. It is left alone: upgrade to use it.")
        if written is None and "version" in document:
            raise DejavuError(f"{path} is a store of the predecessor. It is left alone: move it, then import it.")
        if isinstance(gates, list) and len(gates) > MAX_ENTRIES:
            raise DejavuError(f"{path} is left alone: it has more than {MAX_ENTRIES} gates.")
    try:
        return Listing.model_validate(document)
    except ValidationError as error:
        from dejavu.core._store.json_lines import line_of  # Loads a grammar that the hook path has no other use for.

        problem = error.errors()[0]
        field = problem["loc"][-1] if problem["loc"] else "the file"
        raise DamagedError(f"{path}:{line_of(content, problem['loc'])}: {field}: {problem['msg']}.") from None
