"""`dejavu recall`: the project's memory of decisions."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from dejavu import recall
from dejavu.cli._output import out, print_json
from dejavu.core._services.text import program_name
from dejavu.recall._nearest import nearest_root
from dejavu.recall._protocol import MEMORY_ROOT

app = typer.Typer(no_args_is_help=True, help="Remember decisions, and ask whether a task is familiar.")

_ROOT_HELP = "The memory folder, directly under the project's root."
NewMemoryRoot = Annotated[Path, typer.Option(metavar="DIR", help=_ROOT_HELP)]
MemoryRoot = Annotated[Path | None, typer.Option(metavar="DIR", help=f"{_ROOT_HELP} By default the nearest one.")]
AlwaysJson = Annotated[bool, typer.Option("--json", help="Print JSON, as this command always does.")]
Query = Annotated[list[str], typer.Argument(metavar="QUERY...", help="The task, in a few words.")]

_DEFAULT_ROOT = Path(MEMORY_ROOT)


@app.command()
def init(memory_root: NewMemoryRoot = _DEFAULT_ROOT) -> None:
    """Create the starter files. Files that exist are left as they are."""
    created = recall.init(memory_root)
    for path in created:
        out.print(f"Created {path}")
    if not created:
        out.print(f"{memory_root} has its starter files already.")
    out.print(f"Next: {program_name()} recall add TITLE --keywords ONE,TWO,THREE")


@app.command()
def add(
    title: Annotated[str, typer.Argument(help="What was decided, in one line.")],
    keywords: Annotated[list[str], typer.Option("--keywords", "-k", help="3 to 12 cues, with commas between them.")],
    text: Annotated[str, typer.Option(help="The record, in Markdown. With -, it is read from standard input.")] = "",
    open_loop: Annotated[bool, typer.Option("--open-loop", help="Record unfinished work, not a decision.")] = False,
    aliases: Annotated[list[str] | None, typer.Option(help="Other names for it, with commas between them.")] = None,
    weight: Annotated[float | None, typer.Option(help="How much it matters, from 0 to 1. By default 0.5.")] = None,
    record_id: Annotated[str | None, typer.Option("--id", help="By default it is made from the title.")] = None,
    memory_root: MemoryRoot = None,
) -> None:
    """Write a record and its line in the index."""
    path = recall.add(
        title,
        _split(keywords),
        memory_root or nearest_root(),
        text=sys.stdin.buffer.read().decode("utf-8-sig", "replace") if text == "-" else text,
        open_loop=open_loop,
        aliases=_split(aliases or []),
        weight=weight,
        record_id=record_id,
    )
    out.print(f"Created {path}")


# A query may well mention a flag.
@app.command(context_settings={"ignore_unknown_options": True})
def scan(
    query: Query,
    file: Annotated[Path | None, typer.Option(help="Scan this index instead.")] = None,
    memory_root: MemoryRoot = None,
    _json: AlwaysJson = False,
) -> None:
    """Say how familiar a task is: none, weak or strong."""
    if not "".join(query).strip():
        raise typer.BadParameter("QUERY is empty")
    print_json(recall.scan(" ".join(query), memory_root or nearest_root(), file=file))


@app.command()
def lint(memory_root: MemoryRoot = None, _json: AlwaysJson = False) -> None:
    """Check the memory files. Exits 1 on an error."""
    result = recall.lint(memory_root or nearest_root())
    print_json(result)
    raise typer.Exit(0 if result["ok"] else 1)


@app.command()
def feedback(
    outcome: Annotated[str, typer.Argument(help="helpful, irrelevant, missed or overloaded.")],
    query: Query,
    matched_id: Annotated[str | None, typer.Option("--id", help="The record that matched, or should have.")] = None,
    note: Annotated[str | None, typer.Option(help="What went well or badly.")] = None,
    memory_root: MemoryRoot = None,
) -> None:
    """Record how well a scan served."""
    recall.feedback(" ".join(query), outcome, memory_root or nearest_root(), matched_id=matched_id, note=note)
    out.print(f"Recorded as {outcome}.")


@app.command()
def report(memory_root: MemoryRoot = None, _json: AlwaysJson = False) -> None:
    """Turn feedback into advice on keywords and weights."""
    print_json(recall.report(memory_root or nearest_root()))


def _split(values: list[str]) -> list[str]:
    return [word for value in values for word in value.split(",") if word.strip()]
