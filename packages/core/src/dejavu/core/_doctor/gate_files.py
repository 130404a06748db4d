"""What a person has to correct in a `gates.json` themselves: skipped entries, and a shared file."""

from collections.abc import Iterator
from pathlib import Path

from dejavu.core._doctor.model import Symptom
from dejavu.core._errors import DejavuError
from dejavu.core._gates.shared_entries import trust_item
from dejavu.core._gates.shared_gates import SharedGates
from dejavu.core._messages import one_line, plural
from dejavu.core._program import program_name
from dejavu.core._scrub import scrub, scrub_values
from dejavu.core._store.gate_file import Listing, read_listing, unknown_field
from dejavu.core._store.json_lines import line_of
from dejavu.core._store.scrubbing import entries_with_secrets
from dejavu.core._trust import is_trusted

_SKIPPED_SHOWN = 5


def check_skipped_entries(file: Path, listing: Listing) -> Iterator[Symptom]:
    skipped = [
        (name, index, entry)
        for name, entries in (("gates", listing.gates), ("other_gates", listing.other_gates))
        for index, entry in enumerate(entries)
        if isinstance(entry, dict)
    ]
    for name, index, entry in skipped[:_SKIPPED_SHOWN]:
        field = unknown_field(entry) or ""
        line = line_of(file.read_bytes(), [name, index, field])
        value = one_line(scrub(entry[field]), 40)
        detail = f"{file}:{line}: the entry is skipped, because this release knows no {field} {value!r}."
        yield Symptom("skipped entry", detail, "Correct it, or upgrade dejavu.", level="notice")


def check_shared_file(shared: SharedGates) -> Iterator[Symptom]:
    """The file is git's, so nothing in it is repaired."""
    file, store = shared.file, shared.store
    if not file.path.exists():
        return
    try:
        listing = read_listing(file.path)
    except (DejavuError, OSError) as error:
        yield Symptom("shape", str(error), "Until then, the hooks use what it last held.")
        return
    yield from check_skipped_entries(file.path, listing)
    if scrub_values(listing.document()) != listing.document() and not entries_with_secrets(listing.entries):
        remedy = "Take it out. If it was committed, treat the secret as leaked."
        yield Symptom("secrets", f"{file.path} holds a secret or control characters.", remedy)
    items = map(trust_item, store.shared_files.entries(file))
    if waiting := sum(not is_trusted(store, shared.settings, file.scope, item) for item in items):
        detail = f"{file.path} has {plural(waiting, 'gate')} that you have not trusted."
        yield Symptom("trust", detail, f"To see and accept that, run `{program_name()} trust`.", level="notice")
