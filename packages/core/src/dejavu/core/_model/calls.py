"""What goes into the engine and what comes out, in no host's terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Tool = Literal["bash", "read", "edit", "write", "glob", "grep"]
"""The shell and the file tools. A call may also name any other tool."""

FILE_TOOLS = frozenset({"read", "edit", "write", "glob", "grep"})


@dataclass(frozen=True, slots=True)
class Call:
    """One tool call of an agent.

    `subject` is the command for `bash` (any shell), the path for `read`, `edit` and `write`, and the pattern for
    `glob` and `grep`, the URL for `fetch`, and `server/tool` for `mcp`. A subagent's calls carry its parent's
    `session`. Reports with the same `id` in one session are one call; without an id, so are identical reports within
    two seconds that have no `Engine.before` between them.
    """

    tool: str
    subject: str
    session: str
    cwd: str
    id: str | None = None
    background: bool = False
    """Whether the call asks its host not to wait for it."""
    timeout: float | None = None
    """The time limit in seconds that the call sets for itself."""
    shell: str = ""
    """`powershell`, where the host has a tool for it beside its POSIX shell."""
    arguments: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    """Those of a tool that is neither the shell nor a file tool. Their values are never stored."""
    agent: str = ""
    """Which subagent of the session made it. Each has its own reminders, and all count as one session of evidence."""

    @property
    def caller(self) -> str:
        """The session and the agent together."""
        return f"{self.session}\0{self.agent}" if self.agent else self.session


@dataclass(frozen=True, slots=True)
class InstructionFiles:
    """The files of a project that a host gives its agent unasked. The digest does not repeat what they say."""

    names: tuple[str, ...] = ("AGENTS.md",)
    importing: tuple[str, ...] = ()
    """Those in which `@path` brings in another file."""
    first_only: bool = False
    """Whether it reads only the first of them that a folder has."""


@dataclass(frozen=True, slots=True)
class Abilities:
    """What the host of a call can do."""

    rewrites: bool = False
    """Whether it can run another command in a call's place, with its own permission check still applied."""
    waits: bool = True
    """Whether a command that never ends holds the agent up for more than a few seconds."""
    background: str = ""
    """How the agent runs a command in the background there, as a sentence. Empty if only the shell has a way."""
    waits_for_output: bool = False
    """Whether it waits even for a command that ends in `&`, for as long as that holds the call's output."""
    takes_comments: bool = True
    """Whether its permission rules hold for a line with a comment. If not, dejavu never suggests one."""
    instructions: InstructionFiles = InstructionFiles()
    note_channel: Literal["comment", "command", "message"] = "comment"
    """How its agent is asked to leave a note: in a comment, with `dejavu note`, or in its last message."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a call ended.

    `aborted` is for calls that were cancelled or refused, and `unknown` for those with no result yet or none to be
    had; neither is evidence. `output` is what a command printed or a file tool's error, never a file's content.
    """

    status: Literal["success", "failure", "aborted", "unknown"]
    output: str = ""
    exit_code: int | None = None
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Decision:
    """What to do about a call: refuse it with `message`, add `message` to what the agent reads, or nothing.

    A `rewrite` goes only to a caller that asked for one: run `command` in the call's place, and add `message`.
    `key` names the gate that spoke. `reason` explains the decision to a person and is not for the agent.
    `aside` is a short line to show the person as it happens, whatever the action. It is not for the agent either.
    """

    action: Literal["deny", "note", "none", "rewrite"] = "none"
    message: str = ""
    key: str | None = None
    reason: str = ""
    command: str | None = None
    aside: str = ""
