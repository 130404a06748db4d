"""`dejavu replay`: what dejavu would have said to a recorded run."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json

_LABELS = {"denials_of_successes": "denials of calls that exited 0"}


def replay(
    trace: Annotated[Path, typer.Argument(help="Tool calls with their outcomes, as .jsonl or .jsonl.gz.")],
    decisions: Annotated[
        bool, typer.Option("--decisions", help="Print a JSON line for each denial and note, in place of the summary.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Run recorded tool calls through the gates. The store is a throwaway one, and no command is run."""
    from dejavu.core._services import history

    summary = history.Summary()
    for number, record, decision in history.replay(history.read_trace(trace)):
        summary.add(record, decision)
        if decisions and decision.action != "none":
            print(json.dumps({"line": number, "action": decision.action, "message": decision.message}))
    if decisions:
        return
    if as_json:
        print_json(summary.figures())
        return
    for name, count in summary.figures().items():
        out.print(f"{count:>9,}  {_LABELS.get(name, name.replace('_', ' '))}")
