"""dejavu for Copilot CLI."""

from dejavu.copilot._adapter import answer, read
from dejavu.copilot._history import history
from dejavu.copilot._wiring import wiring
from dejavu.core.hosts import Abilities, Host

HOST = Host(
    "copilot",
    "Copilot CLI",
    read,
    answer,
    wiring,
    history,
    shell_variables=["COPILOT_AGENT_SESSION_ID"],
    abilities=Abilities(rewrites=True, background='Make the same call with `mode: "async"`.'),
)

__all__ = ["HOST"]
