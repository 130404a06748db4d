"""The service behind `share`: the only writer of a shared `gates.json`."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from msgspec import structs

from dejavu.core._api.project import ProjectGates, open_project
from dejavu.core._edited_files.hand_edits import enter
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._gates.service import GateService
from dejavu.core._gates.shared_entries import advice_value, status_value, trust_item
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Gate
from dejavu.core._publishing import SECRET, HeldBack, Repository, Review
from dejavu.core._services.recipe_sharing import RecipeChanges, share_recipes
from dejavu.core._store import git_visibility
from dejavu.core._store.gate_file import EMPTY, MAX_BYTES, MAX_ENTRIES, Entry, Listing, read_listing
from dejavu.core._store.listings import entry_of
from dejavu.core._store.scrubbing import entries_with_secrets
from dejavu.core._store.shared_fields import Missing, SharedFix, as_field, fix_in
from dejavu.core._trust import accept

__all__ = ["Entry", "HeldBack", "Shared", "share_gates"]


@dataclass(slots=True)
class Shared:
    """What `share` did to a file, or would do."""

    file: Path
    entries: list[Entry] = field(default_factory=list)
    """All that the file has afterwards."""
    added: list[Entry] = field(default_factory=list)
    changed: list[tuple[Entry, Entry]] = field(default_factory=list)
    """Each as it was, and as it is."""
    removed: list[HeldBack] = field(default_factory=list)
    """What was shared before, and is not safe to share."""
    held_back: list[HeldBack] = field(default_factory=list)
    """What stays on this machine."""
    recipes: RecipeChanges = field(default_factory=RecipeChanges)

    @property
    def has_content(self) -> bool:
        return bool(self.entries or self.recipes.entries)


def share_gates(*, dry_run: bool) -> Shared:
    """Put this machine's gates and recipes into the current checkout's `gates.json`, and let git see it."""
    with open_project(write=not dry_run) as project:
        service, shared = project.service, Shared(_file_to_share(project))
        place = service.workspace.locate(os.getcwd())
        review = Review(Repository(service.workspace, place.worktree))
        before = read_listing(shared.file) if shared.file.exists() else EMPTY
        after = _with_own_gates(project, review, before, shared)
        after, shared.recipes = share_recipes(service, place, review, after)
        shared.held_back += shared.recipes.held_back
        shared.removed += shared.recipes.withdrawn
        content = _within_limits(shared.file, after)
        if not dry_run:
            # A file that is already right keeps the layout that a person gave it. One that stays private keeps all.
            if after != before.with_entries(before.entries) and (shared.has_content or service.shared):
                write_atomically(shared.file, content)
            if shared.has_content:
                git_visibility.show_gates(shared.file.parent)
            elif shared.file.with_name("rules.toml").exists():
                git_visibility.show_rules(shared.file.parent)
            enter(service, project.project)
        return shared


def _with_own_gates(project: ProjectGates, review: Review, before: Listing, shared: Shared) -> Listing:
    """Also fills in what `shared` says about gates."""
    service, scope = project.service, project.project.id
    written = {entry.key: entry for entry in before.entries}
    gates = service.store.gates.all(scope)
    # Nothing of a private file goes unless its gate does.
    old = _without_private_values(service, scope, review, written, shared) if service.shared else {}
    new = dict(old)
    for gate in gates:
        entry, reason = old.get(gate.key), ""
        if entry:
            entry, reason = _updated(entry, gate, service.store.shared_files.settled_values(scope, gate.key), review)
        elif _is_own_lesson(gate) or (gate.key in written and not service.shared):
            reason = review.new_entry(gate)
            entry = None if reason else _with_advice_of(gate, entry_of(gate, written.get(gate.key)), review)
        if reason:
            shared.held_back.append(HeldBack(gate.key, gate.pattern.title, reason))
        if entry and entry != old.get(gate.key):
            new[gate.key] = entry
            if not gate.correction.foreign or gate.key in old:
                _record_as_own(service, scope, gate, old.get(gate.key), entry)
    after = before.with_entries(new.values())
    shared.entries = after.entries
    shared.held_back.sort()
    for entry in shared.entries:
        if entry.key not in old:
            shared.added.append(entry)
        elif entry != written[entry.key]:
            shared.changed.append((old[entry.key], entry))
    return after


def _without_private_values(
    service: GateService, scope: str, review: Review, entries: dict[str, Entry], shared: Shared
) -> dict[str, Entry]:
    """Takes out any secret, and what this machine once shared that it would now hold back. A teammate's words stay."""
    kept = entries | entries_with_secrets(list(entries.values()))
    for key, entry in entries.items():
        own = service.store.gates.get(scope, key)
        settled = service.store.shared_files.settled_values(scope, key)
        # With only its words cleaned, the key would still give the secret away.
        reason = SECRET if kept[key].pattern != entry.pattern else review.entry(kept[key])
        is_from_here = own and _is_own_lesson(own) and advice_value(entry) in settled
        if reason == SECRET or (reason and is_from_here):
            shared.removed.append(HeldBack(key, own.pattern.title if own else "", reason))
            del kept[key]
    return kept


def _file_to_share(project: ProjectGates) -> Path:
    file = project.project.checkout_file or project.project.file
    if file is None:
        raise DejavuError("This folder is not in a git repository, so there is nothing to share gates through.")
    if file.parent.is_symlink():
        raise DejavuError(f"{file.parent} is a link, and git would not share what it leads to.")
    return file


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


def _updated(entry: Entry, own: Gate, settled: set[str], review: Review) -> tuple[Entry, str]:
    """The entry with what this machine has changed of its own values or has overruled, and why any of that is not.

    So a teammate's words are not replaced by a learned fix, nor their gate retired because it healed here.
    """
    if status_value(entry.status) in settled:
        entry = structs.replace(entry, status=status_of(own))
    if own.correction.foreign:
        return entry, ""
    is_written = own.correction.author in ("agent", "user")
    is_news = advice_value(own) not in settled and (is_written or (own.fix and not entry.correction))
    if not (is_news or advice_value(entry) in settled):
        return entry, ""
    reason = review.advice(own)
    return entry if reason else _with_advice_of(own, entry, review), reason


def _with_advice_of(gate: Gate, entry: Entry, review: Review) -> Entry:
    fields = entry.fields() | {"correction": review.from_root(gate.correction.text)}
    if fix_in(entry):
        del fields["fix"]
    for name, value in (("fix", SharedFix.of(review.with_public_fingerprints(gate))), ("missing", Missing.of(gate))):
        if value and (field := as_field(value)):
            fields[name] = field
    return Entry.of(fields)


def _within_limits(file: Path, listing: Listing) -> bytes:
    content = listing.render()
    if len(listing.gates) > MAX_ENTRIES or len(content) > MAX_BYTES:
        limits = f"{MAX_ENTRIES:,} gates or {MAX_BYTES // 2**20} MiB"
        raise DejavuError(f"Nothing was shared: {file} would have over {limits}. Remove entries from it first.")
    return content
