"""`dejavu engine`: look at the resident engine, or stop it."""

from dataclasses import asdict

import typer

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.text import program_name

app = typer.Typer(no_args_is_help=True, help="Inspect or stop the background process that answers hooks.")


@app.command()
def status(as_json: JsonFlag = False) -> None:
    """Say whether an engine is running for this install and store."""
    from dejavu.core._services.status import engine_status

    found = engine_status()
    if as_json:
        print_json(asdict(found))
    elif found.answering:
        out.print(f"The engine is running as process {found.pid}, on {found.socket}.")
    elif found.running:
        out.print(f"The engine, process {found.pid}, is busy or stuck. To end it: {program_name()} engine stop")
    else:
        out.print("The engine is not running. Hooks start it when they need it.")


@app.command()
def stop(as_json: JsonFlag = False) -> None:
    """Stop the engine. Nothing is lost, and the next hook starts another."""
    from dejavu.core._services.status import stop_engine

    stopped = stop_engine()
    if as_json:
        print_json({"stopped": stopped})
    else:
        out.print("Stopped the engine." if stopped else "The engine is not running.")
