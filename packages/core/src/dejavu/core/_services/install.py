"""The service behind `install` and `uninstall`."""

import os
from pathlib import Path

from dejavu.core._doctor.wiring import wired_hosts
from dejavu.core._hook.resident.control import stop_engine
from dejavu.core._install.changes import Change, apply, forget
from dejavu.core._install.host_setup import HostSetup
from dejavu.core._install.inspect import inspect, own_command
from dejavu.core._install.plan import Plan, plan_install, plan_uninstall
from dejavu.core._install.probe import answers
from dejavu.core._install.purge import find_stored_data, project_installs
from dejavu.core._project.workspace import Disk
from dejavu.core._sqlite import require_sqlite

__all__ = [
    "Change",
    "HostSetup",
    "Plan",
    "apply",
    "current_worktree",
    "find_stored_data",
    "forget",
    "hook_answers",
    "inspect",
    "plan_install",
    "plan_uninstall",
    "project_installs",
    "require_sqlite",
    "stop_engine",
    "wired_hosts",
]


def current_worktree() -> Path:
    """The top of the checkout that holds the current folder, or that folder outside any."""
    return Path(Disk(None).locate(os.getcwd()).worktree)


def hook_answers(setup: HostSetup) -> bool:
    """Whether this installation's hook works, whether or not it is registered there."""
    return answers(setup.wiring, own_command(setup))
