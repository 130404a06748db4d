"""dejavu for Crush."""

from dejavu.core.hosts import Abilities, Host, InstructionFiles
from dejavu.crush._adapter import answer, read
from dejavu.crush._history import history
from dejavu.crush._wiring import wiring

_FILES = ("AGENTS.md", "CRUSH.md", "CRUSH.local.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md")

HOST = Host(
    "crush",
    "Crush",
    read,
    answer,
    wiring,
    history,
    shell_variables=["CRUSH"],
    abilities=Abilities(
        background="Make the same call with `run_in_background: true`.",
        instructions=InstructionFiles((*_FILES, ".cursorrules", ".github/copilot-instructions.md")),
    ),
)

__all__ = ["HOST"]
