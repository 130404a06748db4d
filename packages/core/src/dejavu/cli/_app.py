"""The registry of commands."""

from typing import Annotated

import typer

from dejavu.cli._commands import engine, install, learn, recall, replay
from dejavu.cli._output import run
from dejavu.core._program import installed_version

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(install.install)
app.command()(install.uninstall)
app.command()(learn.learn)
app.command()(replay.replay)
app.add_typer(recall.app, name="recall")
app.add_typer(engine.app, name="engine")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"dejavu {installed_version()}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Memory with teeth for AI coding agents: remembers the calls that keep failing, and what fixed them."""


def main() -> None:
    run(app)
