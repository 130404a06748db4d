"""The format of `gates.json`, which people edit and commit.

Teammates upgrade at different times. So an entry that this release cannot use is kept as it is.
"""

import json
import re
import stat
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from msgspec import Meta, Struct

from dejavu.core._causes.registry import SHELL_CAUSES
from dejavu.core._errors import BusyError, DejavuError
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import COMMAND, FIX, STATUSES, Status
from dejavu.core._regex import regex
from dejavu.core._store.damage import DamagedError
from dejavu.core._validation import InvalidError, validate

FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024
MAX_ENTRIES = 5_000
ABSENT = "absent"

_SHELL_KINDS = frozenset({COMMAND, FIX, *(cause.name for cause in SHELL_CAUSES)})
_CONFLICT_MARKER = regex(rb"^<{7} ", re.MULTILINE)
_NAME = r"^[\w-]+\Z"
_SAVING_SECONDS = 1
_LISTS = ("gates", "other_gates")


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _tool_of(fields: dict[str, Any]) -> object:
    """The shell and the file tools in any letter case. A library caller's own tool keeps its name."""
    tool = fields.get("tool", "bash")
    return _lower(tool) if _lower(tool) in ("bash", *FILE_TOOLS) else tool


class Entry(Struct, frozen=True, kw_only=True):
    """One gate in the file."""

    key: Annotated[str, Meta(pattern=_NAME, max_length=64)]
    kind: Annotated[str, Meta(pattern=_NAME, max_length=40)] = COMMAND
    tool: str = "bash"
    pattern: str
    status: Status
    correction: str
    extra: dict[str, Any] = {}
    """The other fields, which are kept."""

    @classmethod
    def of(cls, fields: dict[str, Any]) -> Self:
        extra = {name: value for name, value in fields.items() if name not in _ENTRY_FIELDS}
        in_any_case = {name: _lower(fields[name]) for name in ("kind", "status") if name in fields}
        return validate(fields | in_any_case | {"tool": _tool_of(fields), "extra": extra}, cls)

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _ENTRY_FIELDS} | self.extra


_ENTRY_FIELDS = Entry.__struct_fields__[:-1]
SkippedEntry = dict[str, Any]


def unknown_field(entry: SkippedEntry) -> str | None:
    """The field whose value this release does not know, if there is one."""
    tool, kind, status = _tool_of(entry), _lower(entry.get("kind")), _lower(entry.get("status"))
    if isinstance(kind, str) and tool == "bash" and kind not in _SHELL_KINDS:
        return "kind"
    if isinstance(status, str) and status not in STATUSES and not _is_misspelt(status):
        return "status"
    return None


def _is_misspelt(status: str) -> bool:
    """A slip of the keyboard is a mistake to be named, and no status of a later release."""
    import difflib

    return bool(difflib.get_close_matches(status[:20], STATUSES, cutoff=0.85))


class _Document(Struct):
    format: Literal[1]
    gates: list[dict[str, Any]]
    other_gates: list[dict[str, Any]] = []


class Listing(Struct, frozen=True):
    """A whole file."""

    gates: Sequence[Entry | SkippedEntry] = ()
    other_gates: Sequence[Entry | SkippedEntry] = ()
    """A second list that the format allows. Its entries move to `gates` when the file is written."""
    extra: dict[str, Any] = {}

    @classmethod
    def of(cls, document: Any) -> Self:
        found = validate(document, _Document)
        gates, others = ([_entry_at(name, *each) for each in enumerate(getattr(found, name))] for name in _LISTS)
        return cls(gates, others, {name: value for name, value in document.items() if name not in ("format", *_LISTS)})

    def document(self) -> dict[str, Any]:
        gates = [each.fields() if isinstance(each, Entry) else each for each in (*self.gates, *self.other_gates)]
        return {"format": FORMAT, "gates": gates, **self.extra}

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
        return Listing(sorted(gates, key=_key_of), extra=self.extra)

    def says_the_same_as(self, other: "Listing") -> bool:
        return self.with_entries(self.entries).gates == other.with_entries(other.entries).gates

    def render(self) -> bytes:
        return (json.dumps(self.document(), indent=2, ensure_ascii=False) + "\n").encode(errors="replace")


EMPTY = Listing()


def _entry_at(list_name: str, index: int, fields: dict[str, Any]) -> Entry | SkippedEntry:
    try:
        return fields if unknown_field(fields) else Entry.of(fields)
    except InvalidError as error:
        is_bad_status = error.location == ["status"]
        reason = f"It must be one of {', '.join(map(repr, STATUSES))}" if is_bad_status else error.reason
        raise InvalidError([list_name, index, *error.location], reason) from None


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
        raise BusyError(f"{path} is being saved. Try again.")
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
        return Listing.of(document)
    except InvalidError as error:
        # It loads a grammar that the hook path has no other use for.
        from dejavu.core._store.json_lines import line_of

        location = error.location
        field = location[-1] if location else "the file"
        raise DamagedError(f"{path}:{line_of(content, location)}: {field}: {error.reason}.") from None


def _refuse_other_formats(path: Path, document: dict[str, object]) -> None:
    written = document.get("format")
    if isinstance(written, int) and written > FORMAT:
        advice = "It is left alone: upgrade to use it."
        raise DejavuError(f"{path} has format {written}, from a newer dejavu. {advice}")
    if written is None and "version" in document:
        advice = "It is left alone: move it, then import it."
        raise DejavuError(f"{path} is a store of the predecessor. {advice}")
    lists = map(document.get, _LISTS)
    if sum(len(entries) for entries in lists if isinstance(entries, list)) > MAX_ENTRIES:
        raise DejavuError(f"{path} is left alone: it has more than {MAX_ENTRIES} gates.")
