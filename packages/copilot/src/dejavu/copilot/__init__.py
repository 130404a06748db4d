"""dejavu for Copilot CLI."""

from dejavu.copilot._adapter import answer, read
from dejavu.copilot._history import history
from dejavu.copilot._wiring import wiring
from dejavu.core.hosts import Host

HOST = Host("copilot", "Copilot CLI", read, answer, wiring, history)

__all__ = ["HOST"]
