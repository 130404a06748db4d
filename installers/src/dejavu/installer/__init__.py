"""`dejavu-install`: one installer for every host."""

from typing import Annotated

import typer

from dejavu.cli._commands.install import AllFlag, DryRunFlag, Hosts, ProjectFlag, PurgeFlag, YesFlag, install, uninstall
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
    with_data: PurgeFlag = False,
    confirmed: YesFlag = False,
) -> None:
    """Add dejavu to your coding agents, and check that each hook answers."""
    if remove:
        uninstall(hosts, every, project, dry_run, with_data, confirmed)
    elif with_data:
        raise typer.BadParameter("--purge goes with --uninstall.")
    else:
        install(hosts, every, project, dry_run)


def main() -> None:
    run(_app)
