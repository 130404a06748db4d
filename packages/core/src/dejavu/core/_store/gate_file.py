"""The format of `gates.json`, which people edit and commit.

Teammates upgrade at different times. So an entry that this release cannot use is kept as it is.
"""

import difflib
import json
import re
import stat
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Discriminator, Field, Tag, ValidationError

from dejavu.core._causes.registry import SHELL_CAUSES
from dejavu.core._errors import DejavuError
from dejavu.core._model.gates import COMMAND, FIX, STATUSES, Status
from dejavu.core._store.damage import DamagedError

FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024
MAX_ENTRIES = 5_000
ABSENT = "absent"

_SHELL_KINDS = frozenset({COMMAND, FIX, *(cause.name for cause in SHELL_CAUSES)})
_CONFLICT_MARKER = re.compile(rb"^<{7} ", re.MULTILINE)
# Without a count: pydantic takes tens of milliseconds to compile a counted class of Unicode letters.
_NAME = r"^[\w-]+$"
_SAVING_SECONDS = 1
_TAGS = ("usable entry", "skipped entry")


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


class Entry(BaseModel):
    """One gate in the file. Fields that are not named here are kept, and mean nothing."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    key: str = Field(pattern=_NAME, max_length=64)
    kind: Annotated[str, BeforeValidator(_lower)] = Field(default=COMMAND, pattern=_NAME, max_length=40)
    tool: str = "bash"
    pattern: str
    status: Annotated[Status, BeforeValidator(_lower)]
    correction: str


SkippedEntry = dict[str, Any]


def unknown_field(entry: SkippedEntry) -> str | None:
    """The field whose value this release does not know, if there is one."""
    tool, kind, status = entry.get("tool", "bash"), _lower(entry.get("kind")), _lower(entry.get("status"))
    if isinstance(kind, str) and tool == "bash" and kind not in _SHELL_KINDS:
        return "kind"
    if isinstance(status, str) and status not in STATUSES and not _is_misspelt(status):
        return "status"
    return None


def _is_misspelt(status: str) -> bool:
    """A slip of the keyboard is a mistake to be named, and no status of a later release."""
    return bool(difflib.get_close_matches(status[:20], STATUSES, cutoff=0.85))


def _tag_of(entry: object) -> str:
    return _TAGS[isinstance(entry, dict) and unknown_field(entry) is not None]


_AnyEntry = Annotated[Annotated[Entry, Tag(_TAGS[0])] | Annotated[SkippedEntry, Tag(_TAGS[1])], Discriminator(_tag_of)]


class Listing(BaseModel):
    """A whole file."""

    model_config = ConfigDict(frozen=True, extra="allow", defer_build=True)

    format: Literal[1]
    gates: list[_AnyEntry]
    other_gates: list[_AnyEntry] = []
    """A second list that the format allows. Its entries move to `gates` when the file is written."""

    @property
    def entries(self) -> list[Entry]:
        """Those that this release can use."""
        return [entry for entry in (*self.gates, *self.other_gates) if isinstance(entry, Entry)]

    @property
    def skipped_keys(self) -> set[str]:
        return {_key_of(entry) for entry in (*self.gates, *self.other_gates) if isinstance(entry, dict)}

    def with_entries(self, entries: Iterable[Entry]) -> "Listing":
        """The file with these in place of its usable entries. A skipped entry keeps its key to itself."""
        skipped = [each for each in (*self.gates, *self.other_gates) if isinstance(each, dict)]
        taken = self.skipped_keys
        gates: list[Entry | SkippedEntry] = [*skipped, *(entry for entry in entries if entry.key not in taken)]
        return self.model_copy(update={"gates": sorted(gates, key=_key_of), "other_gates": []})

    def says_the_same_as(self, other: "Listing") -> bool:
        return self.with_entries(self.entries).gates == other.with_entries(other.entries).gates

    def render(self) -> bytes:
        document = self.model_dump(exclude=set() if self.other_gates else {"other_gates"})
        return (json.dumps(document, indent=2, ensure_ascii=False) + "\n").encode(errors="replace")


EMPTY = Listing(format=1, gates=[])


def _key_of(entry: Entry | SkippedEntry) -> str:
    return entry.key if isinstance(entry, Entry) else str(entry.get("key"))


def stamp_of(path: Path) -> str:
    """A text that changes whenever the file does."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return ABSENT
    return f"{found.st_ino}:{found.st_size}:{found.st_mtime_ns}:{found.st_ctime_ns}"


def read_listing(path: Path) -> Listing:
    found = path.stat()
    if not stat.S_ISREG(found.st_mode) or found.st_size > MAX_BYTES:
        limit = f"{MAX_BYTES // 2**20} MiB"
        raise DejavuError(f"{path} is left alone: it must be a plain file of at most {limit}.")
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
        _refuse_other_formats(path, document)
    try:
        return Listing.model_validate(document)
    except ValidationError as error:
        # It loads a grammar that the hook path has no other use for.
        from dejavu.core._store.json_lines import line_of

        problem = error.errors()[0]
        location = [step for step in problem["loc"] if step not in _TAGS]
        field = location[-1] if location else "the file"
        raise DamagedError(f"{path}:{line_of(content, location)}: {field}: {problem['msg']}.") from None


def _refuse_other_formats(path: Path, document: dict[str, object]) -> None:
    written = document.get("format")
    if isinstance(written, int) and written > FORMAT:
        advice = "It is left alone: upgrade to use it."
        raise DejavuError(f"{path} has format {written}, from a newer dejavu. {advice}")
    if written is None and "version" in document:
        advice = "It is left alone: move it, then import it."
        raise DejavuError(f"{path} is a store of the predecessor. {advice}")
    lists = (document.get("gates"), document.get("other_gates"))
    if sum(len(entries) for entries in lists if isinstance(entries, list)) > MAX_ENTRIES:
        raise DejavuError(f"{path} is left alone: it has more than {MAX_ENTRIES} gates.")
