"""What an adapter reads from a host's payload."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from dejavu.core._model.calls import Abilities, Call, Outcome


@dataclass(frozen=True, slots=True)
class Before:
    """A call is about to run."""

    call: Call
    abilities: Abilities | None = None
    """In place of `Host.abilities`, where they depend on the host's version."""


@dataclass(frozen=True, slots=True)
class After:
    """A call has ended.

    One that was read from the host's own records has an id, and `at`, its time in seconds since the epoch. It counts
    once, however often it is read.
    """

    call: Call
    outcome: Outcome
    at: float | None = None


@dataclass(frozen=True, slots=True)
class SessionStarted:
    """The agent's context is new: `reason` is the host's word for why, such as `startup` or `compact`.

    A subagent's start has its parent's `session`, and a `reason` that no other subagent has.
    A host with no such event sends this with each call and sets `once`.
    """

    session: str
    cwd: str
    reason: str = "startup"
    once: bool = False


@dataclass(frozen=True, slots=True)
class SessionEnded:
    session: str


@dataclass(frozen=True, slots=True)
class Prompted:
    """A person wrote to the agent. Prompts that the host made up are not this."""

    session: str
    cwd: str
    text: str


Event = Before | After | SessionStarted | SessionEnded | Prompted


class Notebook(Protocol):
    """Small facts kept between hook runs, such as which command a background job runs. Values are scrubbed."""

    def get(self, name: str) -> str | None: ...

    def put(self, name: str, value: str, seconds: float) -> None:
        """Keep `value` for that long."""

    def claim(self, name: str, seconds: float) -> bool:
        """True for the first caller only, in any process, until that time has passed."""


@dataclass(frozen=True, slots=True)
class HookContext:
    """What an adapter may know besides the payload. Never read `os.environ`: a resident engine has another one."""

    args: tuple[str, ...]
    """The words after the host's name in the registered command."""
    cwd: str
    env: Mapping[str, str]
    notebook: Notebook
