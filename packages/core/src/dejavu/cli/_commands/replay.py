"""`dejavu replay`: what dejavu would have said to a recorded run."""

import json
from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json

_LABELS = {
    "denials_of_successes": "denials of calls that exited 0",
    "rewrites_of_successes": "rewrites of calls that exited 0",
}


def replay(
    trace: Annotated[Path, typer.Argument(help="Tool calls with their outcomes, as .jsonl or .jsonl.gz.")],
    decisions: Annotated[
        bool, typer.Option("--decisions", help="Print a JSON line for each message, in place of the summary.")
    ] = False,
    autofix: Annotated[bool, typer.Option("--autofix", help="Replay with autofix on.")] = False,
    digests: Annotated[
        bool, typer.Option("--digests", help="With --decisions, print each session's digest too.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Run recorded tool calls through the gates. The store is a throwaway one, and no command is run."""
    from dejavu.core._services import history

    summary = history.Summary()
    for line, record, decision, digest in history.replay(history.read_trace(trace), autofix=autofix, digests=digests):
        summary.add(record, decision)
        if decisions and digest:
            print(json.dumps({"line": line, "action": "digest", "message": digest}))
        if decisions and decision.action != "none":
            rewrite = {"command": decision.command} if decision.command else {}
            print(json.dumps({"line": line, "action": decision.action, "message": decision.message, **rewrite}))
    if decisions:
        return
    if as_json:
        print_json(summary.figures())
        return
    for name, count in summary.figures().items():
        out.print(f"{count:>9,}  {_LABELS.get(name, name.replace('_', ' '))}")
