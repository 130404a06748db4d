"""The service behind `share`: the only writer of a shared `gates.json`."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._gates.service import GateService
from dejavu.core._gates.shared_entries import advice_value, status_value, trust_item
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Gate
from dejavu.core._scrub import anonymise
from dejavu.core._services.recipe_sharing import RecipeChanges, share_recipes
from dejavu.core._store import git_visibility
from dejavu.core._store.gate_file import EMPTY, MAX_BYTES, MAX_ENTRIES, Entry, Listing, read_listing
from dejavu.core._store.listings import entry_of
from dejavu.core._store.scrubbing import entries_with_secrets, key_depends_on_secret
from dejavu.core._store.shared_fields import Missing, SharedFix, as_field, fix_in
from dejavu.core._trust import accept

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
    recipes: RecipeChanges = field(default_factory=RecipeChanges)

    @property
    def has_content(self) -> bool:
        return bool(self.entries or self.recipes.entries)


def share_gates(*, dry_run: bool) -> Shared:
    """Put this machine's gates and recipes into the current checkout's `gates.json`, and let git see it."""
    with open_project(write=not dry_run) as project:
        service, shared = project.service, Shared(_file_to_share(project))
        before = read_listing(shared.file) if shared.file.exists() else EMPTY
        after = _with_own_gates(project, before, shared)
        after, shared.recipes = share_recipes(service, service.workspace.locate(os.getcwd()), after)
        content = _within_limits(shared.file, after)
        if not dry_run:
            # A file that is already right keeps the layout that a person gave it.
            if after != before.with_entries(before.entries):
                write_atomically(shared.file, content)
            if shared.has_content:
                git_visibility.show_gates(shared.file.parent)
            elif shared.file.with_name("rules.toml").exists():
                git_visibility.show_rules(shared.file.parent)
            enter(service, project.project)
        return shared


def _with_own_gates(project: ProjectGates, before: Listing, shared: Shared) -> Listing:
    """Also fills in what `shared` says about gates."""
    was_shared = project.service.shared is not None
    old = {entry.key: entry for entry in before.entries}
    clean = old | entries_with_secrets(before.entries)
    held_back = _held_back(project, old if was_shared else {})
    new = clean | _own_entries(project, clean, was_shared, held_back)
    after = before.with_entries(entry for key, entry in new.items() if key not in held_back)
    shared.entries, shared.held_back = after.entries, sorted(held_back)
    for entry in shared.entries:
        if entry.key not in old or not was_shared:
            shared.added.append(entry)
        elif entry != old[entry.key]:
            shared.changed.append((clean[entry.key], entry))
    return after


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
    """The entries that this machine adds or changes."""
    store, scope = project.service.store, project.project.id
    entries = {}
    for gate in store.gates.all(scope):
        before = old.get(gate.key) if was_shared else None
        if before:
            entry = _updated(before, gate, store.shared_files.settled_values(scope, gate.key))
        elif _is_own_lesson(gate) and gate.key not in held_back:
            entry = _with_advice_of(gate, entry_of(gate, old.get(gate.key)))
        else:
            continue
        if entry != before:
            entries[gate.key] = entry
            _record_as_own(project.service, scope, gate, before, entry)
    return entries


def _is_own_lesson(gate: Gate) -> bool:
    """False for a gate that was only ever here because a teammate had shared it."""
    has_content = bool(gate.evidence.failures or gate.correction.text)
    return gate.listed and has_content and not gate.correction.foreign


def _record_as_own(service: GateService, scope: str, gate: Gate, before: Entry | None, entry: Entry) -> None:
    """Settle the values that this machine wrote, and trust the entry unless some of it is a stranger's."""
    store = service.store
    if before is None or entry.status != before.status:
        store.shared_files.settle(scope, gate.key, status_value(entry.status))
    if before is None or advice_value(entry) != advice_value(before):
        store.shared_files.settle(scope, gate.key, advice_value(gate), advice_value(entry))
    if before is None or store.trusted_content.has(scope, trust_item(before).digest):
        accept(store, scope, [trust_item(entry)])


def _updated(entry: Entry, own: Gate, settled: set[str]) -> Entry:
    """The entry with what this machine has changed of its own values, or has overruled.

    So a teammate's words are not replaced by a learned fix, nor their gate retired because it healed here.
    """
    if status_value(entry.status) in settled:
        entry = entry.model_copy(update={"status": status_of(own)})
    if own.correction.foreign:
        return entry
    is_written = own.correction.author in ("agent", "user")
    is_news = advice_value(own) not in settled and (is_written or (own.fix and not entry.correction))
    if is_news or advice_value(entry) in settled:
        entry = _with_advice_of(own, entry)
    return entry


def _with_advice_of(gate: Gate, entry: Entry) -> Entry:
    fields = entry.model_dump() | {"correction": anonymise(gate.correction.text)}
    if fix_in(entry):
        del fields["fix"]
    for name, value in (("fix", SharedFix.of(gate)), ("missing", Missing.of(gate))):
        field = as_field(value) if value else {}
        # With a home folder or an account id taken out, either would be wrong for everybody.
        if field and anonymise(str(field)) == str(field):
            fields[name] = field
    return Entry.model_validate(fields)


def _within_limits(file: Path, listing: Listing) -> bytes:
    content = listing.render()
    if len(listing.gates) > MAX_ENTRIES or len(content) > MAX_BYTES:
        limits = f"{MAX_ENTRIES:,} gates or {MAX_BYTES // 2**20} MiB"
        raise DejavuError(f"Nothing was shared: {file} would have over {limits}. Remove entries from it first.")
    return content
