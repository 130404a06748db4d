"""dejavu for Cursor."""

from dejavu.core.hosts import Abilities, Host
from dejavu.cursor._adapter import answer, read
from dejavu.cursor._wiring import wiring

HOST = Host(
    "cursor",
    "Cursor",
    read,
    answer,
    wiring,
    shell_variables=["CURSOR_AGENT"],
    abilities=Abilities(background="Make the same call as a background command."),
)

__all__ = ["HOST"]
