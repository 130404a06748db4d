"""The description of a host, and the registry of those that are installed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import find_spec

from dejavu.core._errors import DejavuError
from dejavu.core._model.calls import Abilities, Decision
from dejavu.core.hosts._events import Event, HookContext
from dejavu.core.hosts._history import Transcript
from dejavu.core.hosts._payloads import Payload
from dejavu.core.hosts._wiring import Target, Wiring

_GROUP = "dejavu.hosts"


@dataclass(frozen=True, slots=True)
class Host:
    """All that dejavu knows about one coding agent. Register it under the `dejavu.hosts` entry point."""

    name: str
    title: str
    read: Callable[[Payload, HookContext], Sequence[Event]]
    """The events in a payload: none if it is another host's, or about a tool that dejavu does not watch."""
    answer: Callable[[Payload, HookContext, Decision], Payload | None]
    """The JSON that carries a decision to the agent. Not called when there is nothing to say.

    It is given a rewrite only if `abilities` says that the host can carry one out.
    """
    wiring: Callable[[Target], Wiring]
    """What installing consists of."""
    history: Callable[[Mapping[str, str]], Iterable[Transcript]] | None = None
    """The transcripts that the host keeps for the user with this environment."""
    shell_variables: Sequence[str] = ()
    """Environment variables that mark the agent's own shell, so that what it writes is not taken for a person's."""
    abilities: Abilities = Abilities()
    defers_notes: bool = False
    """Whether the host drops context that is given before a call.

    A note, or the message of a rewrite, is then kept and becomes part of the decision after that call.
    """
    defers_invitation: bool = False
    """Whether context at a session's start alters the first prompt. With no digest, that prompt then invites notes."""
    strips_comments: bool = False
    """Whether `# dejavu:...` comments have to be taken off a line before the host checks it.

    `answer` is then given a rewrite, which may have no message.
    """
    show: Callable[[str, Payload], Sequence[Payload]] | None = None
    """Given a line for the person only and the answer, which may be empty: the JSON lines that carry both."""


def host_names() -> list[str]:
    from importlib.metadata import entry_points

    return sorted(entry_points(group=_GROUP).names)


@cache
def load_host(name: str) -> Host:
    host: Host | None = None
    # Reading the entry points takes a tenth of a hook's time, and a host in our own namespace can do without.
    if name.isidentifier() and find_spec(f"dejavu.{name}"):
        host = getattr(import_module(f"dejavu.{name}"), "HOST", None)
    if host:
        return host
    from importlib.metadata import entry_points

    for entry in entry_points(group=_GROUP, name=name):
        registered: Host = entry.load()
        return registered
    raise DejavuError(f"No host is called {name!r}. Installed: {', '.join(host_names()) or 'none'}.")
