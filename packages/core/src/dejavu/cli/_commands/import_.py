"""`dejavu import`: bring over the predecessor's stores."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.core import DejavuError
from dejavu.core._services.text import plural

if TYPE_CHECKING:
    from dejavu.core._services.history import Imported

StorePath = Annotated[
    Path | None,
    typer.Argument(help="A project, a store's folder or its gates.json. By default all that are found."),
]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what would come over, and write nothing.")]

_JSON_FIELDS = ("file", "project", "gates", "corrections", "demotions", "skipped")


def import_(path: StorePath = None, dry_run: DryRunFlag = False, as_json: JsonFlag = False) -> None:
    """Bring over the stores of dejavu-gates. Gates, written corrections and demotions come; its files stay as is."""
    from dejavu.core._services.history import find_stores, import_old_store

    stores = find_stores(path)
    results, errors = [], []
    for store in stores:
        try:
            results.append(import_old_store(store, dry_run=dry_run))
        except (DejavuError, OSError) as error:
            errors.append(str(error))
            err.print(f"error: {error}")
    if as_json:
        described = [{name: getattr(result, name) for name in _JSON_FIELDS} for result in results]
        print_json({"dry_run": dry_run, "stores": described, "errors": errors})
    elif not stores:
        out.print("No store of dejavu-gates was found. If you have one, give its path.")
    else:
        for result in results:
            _print(result, dry_run)
    if errors:
        raise typer.Exit(1)


def _print(result: "Imported", dry_run: bool) -> None:
    verb = "Would import" if dry_run else "Imported"
    gates = plural(result.gates, "gate")
    corrections = plural(result.corrections, "written correction")
    demotions = plural(result.demotions, "demotion")
    out.print(f"{verb} {gates}, with {corrections} and {demotions}, from {result.file}")
    for reason, count in result.skipped.items():
        out.print(f"    Skipped {count}: {reason}.")
