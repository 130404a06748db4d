"""`correct`, `enforce`, `disable` and `forget`."""

import os
from typing import Annotated

import typer

from dejavu.cli._gate_text import Key
from dejavu.cli._output import out
from dejavu.core._desk import open_desk
from dejavu.core._errors import DejavuError
from dejavu.core._gates.messages import CORRECTION_LENGTH, one_line
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.policy import status_of
from dejavu.core._model.gates import Author, Correction
from dejavu.core._program import program_name
from dejavu.core._scrub import scrub
from dejavu.core._store.gates import ScopedGate
from dejavu.core.hosts._host import host_names, load_host


def correct(
    key: Key,
    text: Annotated[str, typer.Argument(help="What to do instead, in a sentence or two.")],
    by_agent: Annotated[
        bool | None,
        typer.Option("--agent/--user", help="Who is writing. By default an agent, if this runs in an agent's shell."),
    ] = None,
) -> None:
    """Write what an agent should do instead. An agent's text never replaces a person's."""
    text = scrub(text).strip()
    if not 0 < len(text) <= CORRECTION_LENGTH:
        raise DejavuError(f"A correction has 1 to {CORRECTION_LENGTH} characters, and this one has {len(text)}.")
    author: Author = "agent" if (_runs_in_an_agent() if by_agent is None else by_agent) else "user"
    with open_desk(write=True) as desk:
        scoped = desk.resolve(key)
        if author == "agent" and scoped.gate.correction.author == "user":
            raise DejavuError(f"A person wrote the correction of {scoped.gate.key}, so it stays. Tell them your fix.")
        scoped = desk.steer(scoped, events.Corrected(Correction(text, author, knows_fix=True)), by=author)
    out.print(f"Corrected {_name(scoped)}.")


def enforce(key: Key) -> None:
    """Put a gate in force. It may be retired, disabled, not promoted yet, or from the repository."""
    with open_desk(write=True) as desk:
        scoped = desk.resolve(key)
        if scoped.gate.pattern.ceiling == "watching":
            why = (
                "is too vague to tell one call from another" if scoped.gate.pattern.tool == "bash" else "is a file tool"
            )
            raise DejavuError(f"{_name(scoped)} {why}, so it can only be watched.")
        scoped = desk.steer(scoped, events.Set("blocking"))
    status = status_of(scoped.gate)
    out.print(f"{_name(scoped)} is {status}{'' if status == 'blocking' else ': such a call is never denied'}.")


def disable(key: Key) -> None:
    """Silence a gate until you enforce it again."""
    with open_desk(write=True) as desk:
        scoped = desk.steer(desk.resolve(key), events.Disabled())
    out.print(f"Disabled {_name(scoped)}. To undo: {program_name()} enforce {scoped.gate.key}")


def forget(key: Key) -> None:
    """Erase a gate and its evidence. It can be learned again."""
    with open_desk(write=True) as desk:
        scoped = desk.resolve(key)
        desk.service.forget(scoped)
        desk.service.log("forgotten", scoped, by="user")
    out.print(f"Forgot {_name(scoped)}.")
    if scoped.gate.correction.author in ("user", "agent"):
        out.print(f"Its correction was: {scoped.gate.correction.text}")


def _runs_in_an_agent() -> bool:
    return any(os.environ.get(name) for host in map(load_host, host_names()) for name in host.shell_variables)


def _name(scoped: ScopedGate) -> str:
    return f"{scoped.gate.key} ({one_line(scoped.gate.pattern.title, 80)})"
