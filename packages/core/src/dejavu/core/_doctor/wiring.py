"""Whether each host on this machine really runs the hook."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from dejavu.core._doctor.model import Symptom
from dejavu.core._gates.workspace import Disk
from dejavu.core._install.changes import apply, records_folder
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.inspect import inspect, is_wired
from dejavu.core._install.manifest import InstallManifest
from dejavu.core._install.plan import plan_install
from dejavu.core._program import program_name
from dejavu.core.hosts._host import Host, host_names, load_host


def wired_hosts() -> list[Host]:
    """Those with a hook registered for the user or for this project, working or not."""
    worktree = Path(Disk(None).locate(os.getcwd()).worktree)
    return [host for host in map(load_host, host_names()) if _is_registered(host, None) or is_wired(host, worktree)]


def check_wiring(worktrees: Sequence[Path]) -> Iterator[Symptom]:
    hosts = list(map(load_host, host_names()))
    setups = [HostSetup.of(host, project) for host in hosts for project in (None, *worktrees)]
    # Run in the home folder, a project's settings are the user's own.
    setups = list({setup.wiring.hooks.path: setup for setup in reversed(setups)}.values())[::-1]
    meant = [setup for setup in setups if _is_registered(setup.host, setup.target.project) or _was_installed(setup)]
    for setup in meant:
        for problem in inspect(setup.host, setup.target.project):
            can_rewire = problem.kind in ("missing", "dead") and problem.remedy.startswith("Run ")
            repair = partial(_rewire, setup) if can_rewire else None
            yield Symptom(f"{problem.kind} wiring", f"{setup.host.title}: {problem.detail}", problem.remedy, repair)
    unwired = [HostSetup.of(host) for host in hosts if all(setup.host is not host for setup in meant)]
    for setup in filter(HostSetup.is_present, unwired):
        detail, remedy = (
            f"{setup.host.title} is on this machine, without dejavu.",
            f"Run `{setup.command_line('install')}`.",
        )
        # Leaving one host out is a choice. With none wired, dejavu does nothing at all.
        yield Symptom("missing wiring", detail, remedy, level="notice" if meant else "problem")
    if not meant and not any(map(HostSetup.is_present, unwired)):
        remedy = f"Install one, then run `{program_name()} install`."
        yield Symptom("missing wiring", "No coding agent was found on this machine.", remedy, level="notice")


def _is_registered(host: Host, project: Path | None) -> bool:
    return is_wired(host, project) or (project is None and HostSetup.of(host).wiring.plugin() is not None)


def _was_installed(setup: HostSetup) -> bool:
    """A host may rewrite its settings and drop the hooks."""
    return setup.wiring.hooks.path in InstallManifest.load(records_folder()).files


def _rewire(setup: HostSetup) -> None:
    apply(plan_install(setup).changes)
