"""`dejavu trust`: accept the rules and gates that came with the repository."""

from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, as_text, err, out, print_json
from dejavu.core._services.text import plural, strip_controls
from dejavu.core._services.trust import Sentences, accept_items, untrusted_items

_QUESTION = "Agents will be told these and may be stopped by them, and autofix may run their fixes. Trust them?"


def trust(
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Accept without asking.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Show what came with the repository, and accept it. Until then it only adds notes.

    An entry that changes has to be accepted again. With --json, nothing is accepted without --yes.
    """
    items, faults = untrusted_items()
    for fault in faults:
        err.print(f"{'warning' if items else 'error'}: {fault}")
    if faults and not items:
        raise typer.Exit(1)
    if as_json:
        if items and yes:
            accept_items(items)
        entries = [{"kind": item.kind, "title": item.title, "details": item.details} for item in items]
        print_json({"accepted": bool(items) and yes, "entries": entries})
        return
    if not items:
        out.print("Nothing from this repository is waiting to be trusted.")
        return
    for sentences in items.values():
        _print_item(sentences)
    if not (yes or _confirmed()):
        out.print("Nothing was trusted. In a script, pass --yes.")
        raise typer.Exit(1)
    accept_items(items)
    out.print(f"Trusted {plural(len(items), 'item')}.")


def _print_item(item: Sentences) -> None:
    """In full, and with no way for its text to hide or to pass for another item."""
    heading, *sentences = item
    out.print(as_text(heading), style="bold")
    out.print("\n".join(f"    {line}" for sentence in sentences for line in strip_controls(sentence).splitlines()))


def _confirmed() -> bool:
    try:
        return typer.confirm(f"\n{_QUESTION}")
    except typer.Abort:
        out.print()
        return False
