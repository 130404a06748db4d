"""`dejavu-install`: one installer for every host."""

from typing import Annotated

import typer

from dejavu.cli._commands.install import AllFlag, DryRunFlag, Hosts, ProjectFlag, install, uninstall
from dejavu.cli._output import run

__all__ = ["main"]

_app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@_app.command()
def _install(
    hosts: Hosts = None,
    every: AllFlag = False,
    project: ProjectFlag = False,
    dry_run: DryRunFlag = False,
    remove: Annotated[bool, typer.Option("--uninstall", help="Take dejavu out again.")] = False,
) -> None:
    """Add dejavu to your coding agents, and check that each hook answers."""
    (uninstall if remove else install)(hosts, every, project, dry_run)


def main() -> None:
    run(_app)
