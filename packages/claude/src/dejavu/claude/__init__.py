"""dejavu for Claude Code."""

from dejavu.claude._adapter import answer, read
from dejavu.claude._history import history
from dejavu.claude._wiring import wiring
from dejavu.core.hosts import Abilities, Host, InstructionFiles, with_system_message

# Only recent versions read AGENTS.md, and only where there is none of these.
_FILES = ("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md")

HOST = Host(
    "claude",
    "Claude Code",
    read,
    answer,
    wiring,
    history,
    shell_variables=["CLAUDECODE"],
    abilities=Abilities(
        rewrites=True,
        background="Make the same call with `run_in_background: true`.",
        instructions=InstructionFiles(_FILES, importing=_FILES),
    ),
    show=with_system_message,
)

__all__ = ["HOST"]
