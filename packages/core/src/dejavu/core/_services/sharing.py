"""The service behind `share`."""

from dataclasses import replace
from pathlib import Path

from dejavu.core._api.project import open_project
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._lifecycle import events
from dejavu.core._scrub import anonymise
from dejavu.core._store.gate_file import Entry
from dejavu.core._store.gates import ScopedGate

_IGNORE_THE_REST = b"*\n!.gitignore\n!gates.json\n"


def share_gates(*, dry_run: bool) -> tuple[Path, list[Entry]]:
    """Let git see the current project's `gates.json`. Returns that file and its entries."""
    with open_project(write=not dry_run) as project:
        file, store, scope = project.project.file, project.service.store, project.project.id
        if file is None:
            raise DejavuError("This folder is not in a git repository, so there is nothing to share gates through.")
        if file.parent.is_symlink():
            raise DejavuError(f"{file.parent} is a link, and git would not share what it leads to.")
        for gate in store.gates.listed(scope):
            public = replace(gate.correction, text=anonymise(gate.correction.text))
            project.steer(ScopedGate(scope, gate), events.Corrected(public))
        entries = store.listings.render(scope, store.gates.listed(scope)).gates
    if entries and not dry_run:
        write_atomically(file.with_name(".gitignore"), _IGNORE_THE_REST)
    return file, entries
