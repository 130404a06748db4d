"""dejavu for Gemini CLI."""

from dejavu.core.hosts import Host
from dejavu.gemini._adapter import answer, read
from dejavu.gemini._history import history
from dejavu.gemini._wiring import wiring

HOST = Host("gemini", "Gemini CLI", read, answer, wiring, history, shell_variables=["GEMINI_CLI"])

__all__ = ["HOST"]
