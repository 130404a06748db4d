"""`dejavu export`: the project's rules and lessons, for agents without dejavu."""

from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._commands.share import held_back_as_json, print_held_back
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services import export as service
from dejavu.core._services.notes import pick_for_export
from dejavu.core._services.text import plural, program_name


def export(
    file: Annotated[Path, typer.Argument(help="An instruction file, such as AGENTS.md.")],
    check: Annotated[bool, typer.Option("--check", help="Only compare it with the shared files, as in CI.")] = False,
    notes: Annotated[
        list[str] | None,
        typer.Option("--note", metavar="KEY", help="Also write this note, from now on. Can be repeated."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write rules and working commands into a file like AGENTS.md. They go between two marker comments.

    The rest of the file stays as it is. Nothing about this machine is written.
    """
    pick_for_export([] if check else notes or [])
    exported = service.check_export(file) if check else service.export(file)
    if as_json:
        report = {"file": str(file), "was_current": exported.was_current, "lines": exported.lines}
        print_json(report | held_back_as_json(exported.held_back))
    elif exported.was_current:
        out.print(f"{file} is up to date.")
    elif check:
        out.print(f"{file} is out of date. Run `{program_name()} trust`, then `{program_name()} export {file}`.")
    else:
        out.print(f"Wrote {plural(len(exported.lines), 'line')} to {file}.")
    if not (as_json or check):
        print_held_back("keeps", exported.held_back)
    if check and not exported.was_current:
        raise typer.Exit(1)
