"""dejavu for Copilot CLI."""

from dejavu.copilot._adapter import answer, read, show
from dejavu.copilot._history import history
from dejavu.copilot._wiring import wiring
from dejavu.core.hosts import Abilities, Host, InstructionFiles

_IMPORTING = ("AGENTS.md", "CLAUDE.md", ".github/copilot-instructions.md")

HOST = Host(
    "copilot",
    "Copilot CLI",
    read,
    answer,
    wiring,
    history,
    shell_variables=["COPILOT_AGENT_SESSION_ID"],
    abilities=Abilities(
        rewrites=True,
        background='Make the same call with `mode: "async"`.',
        instructions=InstructionFiles((*_IMPORTING, "GEMINI.md"), _IMPORTING),
    ),
    show=show,
)

__all__ = ["HOST"]
