"""`dejavu gates` and `dejavu show`."""

from typing import Annotated

import typer

from dejavu.cli._gate_text import Key, print_fields, print_gates, remarks, status_text
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._desk import open_desk
from dejavu.core._gates.messages import counts, plural
from dejavu.core._lifecycle.policy import doubt_about
from dejavu.core._program import program_name


def gates(
    every: Annotated[bool, typer.Option("--all", help="Also patterns that are not promoted, or disabled.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """List this project's gates and the global ones."""
    with open_desk() as desk:
        everything = desk.gates()
        chosen = [scoped for scoped in everything if every or scoped.gate.listed]
        if as_json:
            print_json([desk.describe(scoped) for scoped in chosen])
            return
    print_gates(chosen)
    if not chosen:
        out.print("No gates here yet.")
    if others := len(everything) - len(chosen):
        out.print(f"`{program_name()} gates --all` adds {plural(others, 'watched pattern')}.", style="dim")


def show(key: Key, as_json: JsonFlag = False) -> None:
    """Show one gate's correction, evidence and record."""
    with open_desk() as desk:
        scoped = desk.resolve(key)
        gate, facts = scoped.gate, desk.describe(scoped)
    if as_json:
        print_json(facts)
        return
    done = (plural(facts[f"{noun}s"], noun) for noun in ("reminder", "block", "note", "override"))
    since = f"{plural(gate.failures_since_promotion, 'failure')} since"
    print_fields(
        [
            ("Key", gate.key),
            ("Pattern", gate.pattern.title),
            ("Scope", facts["project"] or "global"),
            (
                "Status",
                status_text(scoped) + "".join(f", {remark}" for remark in remarks(scoped) if remark != "global"),
            ),
            ("No denial", doubt_about(gate)),
            ("Correction", gate.correction.text),
            ("Author", facts["author"]),
            ("Evidence", counts(gate)),
            ("Last error", facts["error"]),
            ("First seen", facts["first_seen"]),
            ("Last seen", facts["last_seen"]),
            ("Promoted", facts["promoted_at"] and f"{facts['promoted_at']}; {since}"),
            ("So far", ", ".join(done)),
        ]
    )
