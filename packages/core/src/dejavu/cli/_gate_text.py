"""Gates as a person reads them."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._output import as_text, out
from dejavu.core import GateInfo
from dejavu.core._services.text import one_line, plural, program_name

Key = Annotated[str, typer.Argument(metavar="KEY", help="A gate's or a recipe's key, or enough of its start.")]

_COLOURS = {"blocking": "red", "reminding": "yellow", "watching": "blue"}


def status_text(gate: GateInfo) -> Text:
    return Text(gate.status, _COLOURS[gate.status])


def counts(failures: int, sessions: int) -> str:
    return f"{plural(failures, 'failure')} across {plural(sessions, 'session')}"


def remarks(gate: GateInfo) -> list[str]:
    """What is unusual about a gate, in a few words each."""
    found = []
    if gate.phase not in ("active", "gathering"):
        found.append(gate.phase)
    if not gate.trusted:
        found.append(f"from the repository, so notes only until `{program_name()} trust`")
    if gate.review:
        found.append("needs review")
    return found


def print_gates(mistakes: Sequence[Sequence[GateInfo]]) -> None:
    """One row for each mistake, from the first of its gates."""
    for gate, *others in mistakes:
        status = status_text(gate)
        status.align("left", len("reminding"))
        details = [counts(gate.failures, gate.sessions)]
        if gate.scope == "global":
            details.append("global")
        if others:
            details.append(f"also counted as {', '.join(other.key for other in others)}")
        if gate.failed_premise:
            details.append(f"silent, because {as_text(gate.failed_premise)}")
        out.print(Text.assemble(gate.key, "  ", status, "  ", (one_line(gate.title, 100), "bold")))
        out.print(f"    {one_line(gate.correction, 200) or 'No fix is known yet.'}")
        out.print(f"    {'; '.join(details + remarks(gate))}", style="dim")


def print_fields(fields: Sequence[tuple[str, str | Text | None]]) -> None:
    """Print names and values in two columns. A field without a value is left out."""
    width = max(len(name) for name, _ in fields)
    for name, value in fields:
        if value:
            out.print(Text.assemble((name.ljust(width), "dim"), "  ", value))
