"""dejavu for Copilot CLI."""

from dejavu.copilot._adapter import answer, read
from dejavu.copilot._history import history
from dejavu.copilot._wiring import wiring
from dejavu.core.hosts import Host

HOST = Host("copilot", "Copilot CLI", read, answer, wiring, history, shell_variables=["COPILOT_AGENT_SESSION_ID"])

__all__ = ["HOST"]
