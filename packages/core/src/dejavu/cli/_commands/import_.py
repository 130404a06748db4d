"""`dejavu import`."""

from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.core._desk import open_desk
from dejavu.core._errors import DejavuError
from dejavu.core._gates.messages import plural


def import_(
    path: Annotated[
        Path | None,
        typer.Argument(help="A project, a store's folder or its gates.json. By default all that are found."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would come over, and write nothing.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Bring over the stores of dejavu-gates. Gates, written corrections and demotions come; its files stay as is."""
    from dejavu.core._predecessor.convert import import_store
    from dejavu.core._predecessor.stores import find_stores

    stores, results, errors = find_stores(path), [], []
    for store in stores:
        try:
            with open_desk(write=not dry_run) as desk:
                results.append(import_store(desk.service, store))
        except (DejavuError, OSError) as error:
            errors.append(str(error))
            err.print(f"error: {error}")
    if as_json:
        names = ("file", "project", "gates", "corrections", "demotions", "skipped")
        described = [{name: getattr(result, name) for name in names} for result in results]
        print_json({"dry_run": dry_run, "stores": described, "errors": errors})
    elif not stores:
        out.print("No store of dejavu-gates was found. If you have one, give its path.")
    else:
        for result in results:
            verb, gates = "Would import" if dry_run else "Imported", plural(result.gates, "gate")
            extras = f"{plural(result.corrections, 'written correction')} and {plural(result.demotions, 'demotion')}"
            out.print(f"{verb} {gates}, with {extras}, from {result.file}")
            for reason, count in result.skipped.items():
                out.print(f"    Skipped {count}: {reason}.")
    raise typer.Exit(int(bool(errors)))
