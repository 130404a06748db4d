"""`correct`, `enforce`, `disable` and `forget`: the commands that change one gate."""

from typing import Annotated

import typer

from dejavu.cli._gate_text import Key
from dejavu.cli._output import out
from dejavu.core import GateInfo, Gates
from dejavu.core._services.hosts import runs_in_an_agent
from dejavu.core._services.text import one_line, program_name

AuthorFlag = Annotated[
    bool | None,
    typer.Option("--agent/--user", help="Who is writing. By default an agent, if this runs in an agent's shell."),
]


def correct(
    key: Key,
    text: Annotated[str, typer.Argument(help="What to do instead, in a sentence or two.")],
    by_agent: AuthorFlag = None,
) -> None:
    """Write what an agent should do instead. An agent's text never replaces a person's."""
    if by_agent is None:
        by_agent = runs_in_an_agent()
    gate = Gates().correct(key, text, author="agent" if by_agent else "user")
    out.print(f"Corrected {_name(gate)}.")


def enforce(key: Key) -> None:
    """Put a gate in force. It may be retired, disabled, not promoted yet, or from the repository."""
    gate = Gates().enforce(key)
    if gate.status == "blocking":
        out.print(f"{_name(gate)} is blocking.")
    else:
        out.print(f"{_name(gate)} is {gate.status}: such a call is never denied.")


def disable(key: Key) -> None:
    """Silence a gate until you enforce it again."""
    gate = Gates().disable(key)
    out.print(f"Disabled {_name(gate)}. To undo: {program_name()} enforce {gate.key}")


def forget(key: Key) -> None:
    """Erase a gate and its evidence. It can be learned again."""
    gate = Gates().forget(key)
    out.print(f"Forgot {_name(gate)}.")
    if gate.author not in ("default", "learned"):
        out.print(f"Its correction was: {gate.correction}")


def _name(gate: GateInfo) -> str:
    return f"{gate.key} ({one_line(gate.title, 80)})"
