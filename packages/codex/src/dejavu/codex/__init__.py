"""dejavu for Codex."""

from dejavu.codex._adapter import answer, read
from dejavu.codex._history import history
from dejavu.codex._wiring import wiring
from dejavu.core.hosts import Abilities, Host

HOST = Host(
    "codex",
    "Codex",
    read,
    answer,
    wiring,
    history,
    shell_variables=["CODEX_THREAD_ID"],
    # A command that is still running after ten seconds goes on by itself.
    abilities=Abilities(rewrites=True, waits=False),
)

__all__ = ["HOST"]
