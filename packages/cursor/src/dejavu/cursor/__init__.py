"""dejavu for Cursor."""

from dejavu.core.hosts import Host
from dejavu.cursor._adapter import answer, read
from dejavu.cursor._wiring import wiring

HOST = Host("cursor", "Cursor", read, answer, wiring, shell_variables=["CURSOR_AGENT"])

__all__ = ["HOST"]
