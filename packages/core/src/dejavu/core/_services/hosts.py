"""The registry of installed host packages."""

import os

from dejavu.core.hosts import Host
from dejavu.core.hosts._host import host_names, load_host

__all__ = ["all_hosts", "host_names", "load_host", "runs_in_an_agent"]


def all_hosts() -> list[Host]:
    return [load_host(name) for name in host_names()]


def runs_in_an_agent() -> bool:
    """Whether this process was started from an agent's shell."""
    return any(os.environ.get(name) for host in all_hosts() for name in host.shell_variables)
