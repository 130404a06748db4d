"""dejavu for Codex."""

from dejavu.codex._adapter import answer, read
from dejavu.codex._history import history
from dejavu.codex._wiring import wiring
from dejavu.core.hosts import Host

HOST = Host("codex", "Codex", read, answer, wiring, history, shell_variables=["CODEX_THREAD_ID"])

__all__ = ["HOST"]
