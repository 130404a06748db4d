"""The service behind `share`: the only writer of a shared `gates.json`."""

from dataclasses import dataclass, field
from pathlib import Path

from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._gates.hand_edits import enter
from dejavu.core._gates.shared_entries import advice_value, status_value, trust_item
from dejavu.core._gates.trust import accept, is_trusted
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Gate
from dejavu.core._scrub import anonymise
from dejavu.core._store import git_visibility
from dejavu.core._store.gate_file import EMPTY, MAX_BYTES, MAX_ENTRIES, Entry, Listing, read_listing
from dejavu.core._store.listings import entry_of
from dejavu.core._store.scrubbing import entries_with_secrets, key_depends_on_secret
from dejavu.core._store.shared_fixes import fix_field, fix_of

__all__ = ["Entry", "Shared", "share_gates"]


@dataclass(slots=True)
class Shared:
    """What `share` did to a file, or would do."""

    file: Path
    entries: list[Entry] = field(default_factory=list)
    """All that the file has afterwards."""
    added: list[Entry] = field(default_factory=list)
    changed: list[tuple[Entry, Entry]] = field(default_factory=list)
    """Each as it was, and as it is."""
    held_back: list[str] = field(default_factory=list)
    """The keys of the gates that stay on this machine, because a weak password could be guessed from them."""


def share_gates(*, dry_run: bool) -> Shared:
    """Put this machine's gates into the current checkout's `gates.json`, and let git see it."""
    with open_project(write=not dry_run) as project:
        file = _file_to_share(project)
        before = read_listing(file) if file.exists() else EMPTY
        was_shared = project.service.shared is not None
        old = {entry.key: entry for entry in before.entries}
        clean = old | entries_with_secrets(before.entries)
        held_back = _held_back(project, old if was_shared else {})
        new = clean | _own_entries(project, clean, was_shared, held_back)
        new = {key: entry for key, entry in new.items() if key not in held_back}
        after = before.with_entries(new.values())
        shared = Shared(file, after.entries, held_back=sorted(held_back))
        for entry in shared.entries:
            if entry.key not in old or not was_shared:
                shared.added.append(entry)
            elif entry != old[entry.key]:
                shared.changed.append((clean[entry.key], entry))
        if shared.entries:
            content = _within_limits(file, after)
            if not dry_run:
                # A file that is already right keeps the layout that a person gave it.
                if new != old:
                    write_atomically(file, content)
                git_visibility.show_gates(file.parent)
                enter(project.service, project.project)
        return shared


def _file_to_share(project: ProjectGates) -> Path:
    file = project.project.checkout_file or project.project.file
    if file is None:
        raise DejavuError("This folder is not in a git repository, so there is nothing to share gates through.")
    if file.parent.is_symlink():
        raise DejavuError(f"{file.parent} is a link, and git would not share what it leads to.")
    return file


def _held_back(project: ProjectGates, shared_already: dict[str, Entry]) -> set[str]:
    gates = project.service.store.gates.listed(project.project.id)
    return {gate.key for gate in gates if key_depends_on_secret(gate) and gate.key not in shared_already}


def _own_entries(
    project: ProjectGates, old: dict[str, Entry], was_shared: bool, held_back: set[str]
) -> dict[str, Entry]:
    """The entries that this machine has something to say about. What it says is settled and trusted."""
    service, scope = project.service, project.project.id
    entries = {}
    for gate in service.store.gates.all(scope):
        entry = old.get(gate.key)
        if entry and was_shared:
            new = _updated(entry, gate, service.store.shared_files.settled_values(scope, gate.key))
        elif gate.listed and not gate.correction.foreign and gate.key not in held_back:
            new = _with_advice_of(gate, entry_of(gate, entry))
        else:
            continue
        entries[gate.key] = new
        has_own_advice = not gate.correction.foreign and _with_advice_of(gate, new) == new
        is_new = not (entry and was_shared)
        if is_new or (entry and new.status != entry.status):
            service.store.shared_files.settle(scope, gate.key, status_value(new.status))
        if has_own_advice and (is_new or new != entry):
            values = advice_value(gate.correction.text, gate.fix), advice_value(new.correction, fix_of(new))
            service.store.shared_files.settle(scope, gate.key, *values)
        was_trusted = entry is not None and is_trusted(service.store, service.settings, scope, trust_item(entry))
        if is_new or (new != entry and was_trusted):
            accept(service.store, scope, [trust_item(new)])
    return entries


def _updated(entry: Entry, own: Gate, settled: set[str]) -> Entry:
    """The entry with what this machine has changed of its own values, or has overruled.

    So a teammate's words are not replaced by a learned fix, nor their gate retired because it healed here.
    """
    if status_value(entry.status) in settled:
        entry = entry.model_copy(update={"status": status_of(own)})
    if own.correction.foreign:
        return entry
    is_written = own.correction.author in ("agent", "user")
    is_unshared = advice_value(own.correction.text, own.fix) not in settled
    if advice_value(entry.correction, fix_of(entry)) in settled or (is_written and is_unshared):
        entry = _with_advice_of(own, entry)
    return entry


def _with_advice_of(gate: Gate, entry: Entry) -> Entry:
    fields = entry.model_dump() | {"correction": anonymise(gate.correction.text)}
    if fix_of(entry):
        del fields["fix"]
    # With a home folder or an account id taken out, a fix would be wrong for everybody.
    if gate.fix and anonymise(written := str(fix_field(gate.fix))) == written:
        fields["fix"] = fix_field(gate.fix)
    return Entry.model_validate(fields)


def _within_limits(file: Path, listing: Listing) -> bytes:
    content = listing.render()
    if len(listing.gates) + len(listing.other_gates) > MAX_ENTRIES or len(content) > MAX_BYTES:
        limits = f"{MAX_ENTRIES:,} gates or {MAX_BYTES // 2**20} MiB"
        raise DejavuError(f"Nothing was shared: {file} would have over {limits}. Remove entries from it first.")
    return content
