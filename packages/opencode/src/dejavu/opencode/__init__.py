"""dejavu for OpenCode."""

from dejavu.core.hosts import Host
from dejavu.opencode._adapter import answer, read, show
from dejavu.opencode._history import history
from dejavu.opencode._wiring import wiring

HOST = Host(
    "opencode",
    "OpenCode",
    read,
    answer,
    wiring,
    history,
    shell_variables=["OPENCODE"],
    defers_notes=True,
    show=show,
)

__all__ = ["HOST"]
