"""`install` and `uninstall`."""

import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import err, out
from dejavu.core import DejavuError
from dejavu.core._services.hosts import all_hosts, host_names, load_host
from dejavu.core._services.text import program_name
from dejavu.core.hosts import Host

Hosts = Annotated[
    list[str] | None,
    typer.Argument(metavar="[HOST]...", help="By default all that are found; for dejavu-HOST, that host."),
]
AllFlag = Annotated[bool, typer.Option("--all", help="Every host that has a config folder or a program on PATH.")]
ProjectFlag = Annotated[bool, typer.Option("--project", help="For this project only, instead of for you everywhere.")]
DryRunFlag = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")]
PurgeFlag = Annotated[
    bool,
    typer.Option("--purge", help="Uninstall everywhere and delete all stored data. Lists it, and asks first."),
]
YesFlag = Annotated[bool, typer.Option("--yes", "-y", help="Purge without asking.")]


def install(
    hosts: Hosts = None, every: AllFlag = False, project: ProjectFlag = False, dry_run: DryRunFlag = False
) -> None:
    """Wire dejavu into a coding agent. Adds the hooks, the skill and /dejavu, and checks that the hook answers."""
    from dejavu.cli._wire import is_present, report_no_hosts, wire
    from dejavu.core._services.install import require_sqlite

    require_sqlite()
    chosen = _named(hosts, every) or [host for host in all_hosts() if is_present(host)]
    if not chosen:
        report_no_hosts()
        return
    succeeded = _for_each(chosen, wire, project, dry_run)
    if succeeded and not dry_run:
        _say_what_is_next(succeeded)
    if succeeded != chosen:
        raise typer.Exit(1)


def uninstall(
    hosts: Hosts = None,
    every: AllFlag = False,
    project: ProjectFlag = False,
    dry_run: DryRunFlag = False,
    with_data: PurgeFlag = False,
    confirmed: YesFlag = False,
) -> None:
    """Take dejavu out of a coding agent. What it has learned stays, unless you add --purge."""
    from dejavu.cli._purge import purge
    from dejavu.cli._wire import unwire
    from dejavu.core._services.install import stop_engine

    if with_data:
        if hosts or project:
            raise typer.BadParameter("--purge takes no host and no --project: they all share one store.")
        purge(dry_run=dry_run, confirmed=confirmed)
        return
    chosen = _named(hosts, every) or all_hosts()
    succeeded = _for_each(chosen, unwire, project, dry_run)
    if not dry_run and stop_engine():
        out.print("Stopped the resident engine.")
    if succeeded != chosen:
        raise typer.Exit(1)


def _named(names: list[str] | None, every: bool) -> list[Host]:
    """The hosts that the command line names, or that of a program such as `dejavu-claude`."""
    if names and every:
        raise typer.BadParameter("Give either --all or hosts, not both.")
    own = Path(sys.argv[0]).stem.removeprefix("dejavu-")
    if not names and not every and own in host_names():
        names = [own]
    return list(map(load_host, dict.fromkeys(names or ())))


def _for_each(
    hosts: list[Host], action: Callable[[Host, Path | None, bool], None], project: bool, dry_run: bool
) -> list[Host]:
    """Act on each host, even if one has broken settings. Returns those for which it worked."""
    from dejavu.core._services.install import current_worktree

    root = current_worktree() if project else None
    succeeded = []
    for host in hosts:
        try:
            action(host, root, dry_run)
        except (DejavuError, OSError) as error:
            err.print(f"error: {host.title}: {error}")
        else:
            succeeded.append(host)
    return succeeded


def _say_what_is_next(hosts: list[Host]) -> None:
    program = program_name()
    out.print("\nRestart any agent that is running, so that it loads the hooks.")
    if not shutil.which(program):
        out.print(f"Put `{program}` on your PATH: the skill and /dejavu tell agents to run it.")
    if any(host.history for host in hosts):
        out.print(f"To start with what your agents' history already shows, run `{program} learn`.")
    out.print(f"To have proven fixes run in place of calls that would fail, run `{program} autofix on`.")
