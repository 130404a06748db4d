"""`dejavu share`: let git see the project's gates."""

from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.sharing import share_gates


def share(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would be shared, and change nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Make the project's gates committable, and show what they hold.

    Home folders and account ids are taken out of corrections. Evidence and global gates stay on this machine.
    """
    file, entries = share_gates(dry_run=dry_run)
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
