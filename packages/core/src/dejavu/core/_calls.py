"""What goes into the engine and what comes out, in no host's terms."""

from dataclasses import dataclass
from typing import Literal

Tool = Literal["bash", "read", "edit", "write", "glob", "grep"]


@dataclass(frozen=True, slots=True)
class Call:
    """One tool call of an agent.

    `subject` is the command for `bash` (any shell), the path for `read`, `edit` and `write`, and the pattern for
    `glob` and `grep`. A subagent's calls carry its parent's `session`. Reports with the same `id` in one session are
    one call; without an id, so are identical reports within two seconds that have no `Engine.before` between them.
    """

    tool: Tool
    subject: str
    session: str
    cwd: str
    id: str | None = None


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

    `key` names the gate that spoke. `reason` explains the decision to a person and is not for the agent.
    """

    action: Literal["deny", "note", "none"] = "none"
    message: str = ""
    key: str | None = None
    reason: str = ""
