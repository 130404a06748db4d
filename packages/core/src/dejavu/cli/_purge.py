"""`uninstall --purge`: take dejavu out everywhere, and delete what it has stored."""

from collections.abc import Sequence

import typer

from dejavu.cli._output import out
from dejavu.cli._wire import unwire
from dejavu.core import DejavuError
from dejavu.core._services.hosts import all_hosts
from dejavu.core._services.install import (
    HostSetup,
    find_stored_data,
    plan_uninstall,
    project_installs,
    stop_engine,
)


def purge(*, dry_run: bool, confirmed: bool) -> None:
    hosts = all_hosts()
    setups = [*map(HostSetup.of, hosts), *project_installs(hosts)]
    # A host's broken settings stop it here, while the backups that could repair them still exist.
    wired = [setup for setup in setups if plan_uninstall(setup).changes or setup.wiring.plugin()]
    data = find_stored_data()
    _list("dejavu will be taken out of:", [_name(setup) for setup in wired])
    _list("These will be deleted, with all that dejavu has learned and all that you wrote in them:", data.paths)
    _list("These are tracked by git, and stay:", data.shared)
    if not (wired or data.paths):
        out.print("There is nothing to delete.")
        return
    if dry_run:
        return
    if not (confirmed or _ask()):
        raise DejavuError("Nothing was changed. To purge without being asked, add --yes.")
    for setup in wired:
        unwire(setup.host, setup.target.project, dry_run=False)
    stop_engine()
    # Looked up again, since uninstalling takes backups.
    find_stored_data().delete()
    out.print("\nDeleted. Restart any agent that is running, or its hooks will start a new store.")
    out.print("The program itself is still installed. Remove it with the tool that installed it.")


def _ask() -> bool:
    try:
        return typer.confirm("This cannot be undone. Go on?")
    except typer.Abort:
        out.print()
        return False


def _name(setup: HostSetup) -> str:
    if setup.target.project:
        return f"{setup.host.title}, in {setup.target.project}"
    return setup.host.title


def _list(heading: str, items: Sequence[object]) -> None:
    if items:
        out.print(heading, style="bold")
    for item in items:
        out.print(f"  {item}")
