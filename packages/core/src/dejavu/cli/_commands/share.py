"""`dejavu share`: let git see the project's gates."""

from dataclasses import replace
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._desk import open_desk
from dejavu.core._errors import DejavuError
from dejavu.core._files import write_atomically
from dejavu.core._lifecycle import events
from dejavu.core._scrub import anonymise
from dejavu.core._store.gates import ScopedGate

_IGNORE_THE_REST = b"*\n!.gitignore\n!gates.json\n"


def share(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be shared, and change nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Make the project's gates committable, and show what they hold.

    Home folders and account ids are taken out of corrections. Evidence and global gates stay on this machine.
    """
    with open_desk(write=not dry_run) as desk:
        file, store, scope = desk.project.file, desk.service.store, desk.project.id
        if file is None:
            raise DejavuError("This folder is not in a git repository, so there is nothing to share gates through.")
        if file.parent.is_symlink():
            raise DejavuError(f"{file.parent} is a link, and git would not share what it leads to.")
        for gate in store.gates.listed(scope):
            public = replace(gate.correction, text=anonymise(gate.correction.text))
            desk.steer(ScopedGate(scope, gate), events.Corrected(public))
        entries = store.listings.render(scope, store.gates.listed(scope)).gates
    if entries and not dry_run:
        write_atomically(file.with_name(".gitignore"), _IGNORE_THE_REST)
    if as_json:
        gates = [entry.model_dump() for entry in entries]
        print_json({"file": str(file), "shared": bool(entries) and not dry_run, "gates": gates})
        return
    for entry in entries:
        out.print(f"{entry.key}  {entry.status:<9}  {entry.pattern}\n    {entry.correction}")
    if not entries:
        out.print("This project has no gates to share yet.")
    elif dry_run:
        out.print(f"\nThis is what {file} would share.")
    else:
        out.print(f"\nTo share these, commit {file.parent}. Elsewhere each only adds notes until it fails there.")
