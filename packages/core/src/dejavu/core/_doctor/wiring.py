"""Checks that each host on this machine really runs the hook."""

import os
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from dejavu.core._doctor.model import Symptom
from dejavu.core._install.changes import apply, records_folder
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.inspect import inspect, is_wired
from dejavu.core._install.manifest import InstallManifest
from dejavu.core._install.plan import plan_install
from dejavu.core._program import program_name
from dejavu.core._project.workspace import Disk
from dejavu.core.hosts import Host, Problem
from dejavu.core.hosts._host import host_names, load_host


def wired_hosts() -> list[Host]:
    """The hosts with a hook registered for the user or for this project, working or not."""
    worktree = Path(Disk(None).locate(os.getcwd()).worktree)
    hosts = map(load_host, host_names())
    return [host for host in hosts if _is_registered(HostSetup.of(host)) or is_wired(host, worktree)]


def check_wiring(worktrees: Sequence[Path]) -> Iterator[Symptom]:
    """What keeps the hooks from running, for the user and in these checkouts."""
    unwired, any_wired = [], False
    for host in map(load_host, host_names()):
        setups = _setups(host, worktrees)
        wired = [setup for setup in setups if _is_registered(setup) or _was_installed(setup)]
        any_wired |= bool(wired)
        yield from _check_host(setups, wired)
        if not wired and setups[0].is_present():
            unwired.append(setups[0])
    for setup in unwired:
        detail = f"{setup.host.title} is on this machine, without dejavu."
        remedy = f"Run `{setup.command_line('install')}`."
        # Leaving one host out is a choice. With none wired, dejavu does nothing at all.
        yield Symptom("missing wiring", detail, remedy, level="notice" if any_wired else "problem")
    if not any_wired and not unwired:
        remedy = f"Install one, then run `{program_name()} install`."
        yield Symptom("missing wiring", "No coding agent was found on this machine.", remedy, level="notice")


def _setups(host: Host, worktrees: Sequence[Path]) -> list[HostSetup]:
    """The user's setup, then each project's. In the home folder, a project's is the user's own."""
    by_file: dict[Path, HostSetup] = {}
    for project in (None, *worktrees):
        setup = HostSetup.of(host, project)
        by_file.setdefault(setup.wiring.hooks.path, setup)
    return list(by_file.values())


def _check_host(setups: list[HostSetup], wired: list[HostSetup]) -> Iterator[Symptom]:
    user = setups[0]
    problems: dict[Problem, HostSetup] = {}
    for setup in setups:
        if setup in wired:
            found = inspect(setup.host, setup.target.project)
        elif user in wired:
            # A project can switch off the hooks that were installed for the user.
            found = [problem for problem in setup.wiring.audit() if problem.kind == "disabled"]
        else:
            continue
        for problem in found:
            problems.setdefault(problem, setup)
    for problem, setup in problems.items():
        can_rewire = problem.kind in ("missing", "dead") and problem.remedy.startswith("Run ")
        repair = partial(_rewire, setup) if can_rewire else None
        detail = f"{setup.host.title}: {problem.detail}"
        yield Symptom(f"{problem.kind} wiring", detail, problem.remedy, repair)


def _is_registered(setup: HostSetup) -> bool:
    project = setup.target.project
    return is_wired(setup.host, project) or (project is None and setup.wiring.plugin() is not None)


def _was_installed(setup: HostSetup) -> bool:
    """Whether the manifest lists the hooks' file. A host may rewrite its settings and drop them."""
    return setup.wiring.hooks.path in InstallManifest.load(records_folder()).files


def _rewire(setup: HostSetup) -> None:
    apply(plan_install(setup).changes)
