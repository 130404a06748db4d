"""dejavu for Gemini CLI."""

from dejavu.core.hosts import Abilities, Host, InstructionFiles, with_system_message
from dejavu.gemini._adapter import answer, read
from dejavu.gemini._history import history
from dejavu.gemini._wiring import wiring

HOST = Host(
    "gemini",
    "Gemini CLI",
    read,
    answer,
    wiring,
    history,
    shell_variables=["GEMINI_CLI"],
    abilities=Abilities(
        rewrites=True,
        background="Make the same call with `is_background: true`.",
        instructions=InstructionFiles(("GEMINI.md",), importing=("GEMINI.md",)),
    ),
    defers_notes=True,
    # It refuses a line whose comment holds a backtick or `$(`.
    strips_comments=True,
    defers_invitation=True,
    show=with_system_message,
)

__all__ = ["HOST"]
