"""dejavu for Crush."""

from dejavu.core.hosts import Abilities, Host
from dejavu.crush._adapter import answer, read
from dejavu.crush._history import history
from dejavu.crush._wiring import wiring

HOST = Host(
    "crush",
    "Crush",
    read,
    answer,
    wiring,
    history,
    shell_variables=["CRUSH"],
    abilities=Abilities(background="Make the same call with `run_in_background: true`."),
)

__all__ = ["HOST"]
