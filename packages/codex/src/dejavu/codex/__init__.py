"""dejavu for Codex."""

from dejavu.codex._adapter import answer, read
from dejavu.codex._history import history
from dejavu.codex._wiring import wiring
from dejavu.core.hosts import Abilities, Host, InstructionFiles, with_system_message

HOST = Host(
    "codex",
    "Codex",
    read,
    answer,
    wiring,
    history,
    shell_variables=["CODEX_THREAD_ID"],
    abilities=Abilities(
        rewrites=True,
        # A command that is still running after ten seconds goes on by itself.
        waits=False,
        # No `prefix_rule` matches a line with a comment, so a forbidden program would run.
        takes_comments=False,
        note_channel="message",
        instructions=InstructionFiles(("AGENTS.override.md", "AGENTS.md"), first_only=True),
    ),
    strips_comments=True,
    show=with_system_message,
)

__all__ = ["HOST"]
