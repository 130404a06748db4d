"""dejavu for Cursor."""

from dejavu.core.hosts import Abilities, Host, InstructionFiles
from dejavu.cursor._adapter import answer, read
from dejavu.cursor._wiring import wiring

HOST = Host(
    "cursor",
    "Cursor",
    read,
    answer,
    wiring,
    shell_variables=["CURSOR_AGENT"],
    abilities=Abilities(
        background="Make the same call as a background command.",
        # An interactive zsh has no comments, and would run what a note has between backticks.
        note_channel="command",
        # It reads CLAUDE.md only if a setting says so.
        instructions=InstructionFiles(("AGENTS.md", ".cursorrules")),
    ),
)

__all__ = ["HOST"]
