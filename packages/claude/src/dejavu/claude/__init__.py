"""dejavu for Claude Code."""

from dejavu.claude._adapter import answer, read
from dejavu.claude._history import history
from dejavu.claude._wiring import wiring
from dejavu.core.hosts import Host

HOST = Host("claude", "Claude Code", read, answer, wiring, history, shell_variables=["CLAUDECODE"])

__all__ = ["HOST"]
