"""Gates as a person reads them."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._output import out
from dejavu.core._gates.messages import counts, one_line
from dejavu.core._lifecycle.policy import needs_review, status_of
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate

Key = Annotated[str, typer.Argument(metavar="KEY", help="A gate's key, or enough of its start to be unique.")]

_COLOURS = {"blocking": "red", "reminding": "yellow", "watching": "blue"}


def status_text(scoped: ScopedGate) -> Text:
    status = status_of(scoped.gate)
    return Text(status, _COLOURS[status])


def remarks(scoped: ScopedGate) -> list[str]:
    gate = scoped.gate
    applying = {
        "global": scoped.scope == GLOBAL,
        gate.phase: gate.phase not in ("active", "gathering"),
        "from the repository, so notes only": not gate.trusted,
        "needs review": needs_review(gate),
    }
    return [remark for remark, applies in applying.items() if applies]


def print_gates(gates: Sequence[ScopedGate]) -> None:
    for scoped in gates:
        gate, status = scoped.gate, status_text(scoped)
        status.align("left", len("reminding"))
        out.print(Text.assemble(gate.key, "  ", status, "  ", (one_line(gate.pattern.title, 100), "bold")))
        out.print(f"    {one_line(gate.correction.text, 200)}")
        out.print(f"    {'; '.join([counts(gate), *remarks(scoped)])}", style="dim")


def print_fields(fields: Sequence[tuple[str, str | Text | None]]) -> None:
    """Names and values in two columns. A field without a value is left out."""
    width = max(len(name) for name, _ in fields)
    for name, value in fields:
        if value:
            out.print(Text.assemble((name.ljust(width), "dim"), "  ", value))
