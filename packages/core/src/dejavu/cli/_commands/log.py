"""`dejavu log`: the latest events."""

from collections import deque
from typing import Annotated, Any

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.text import strip_controls

KeyPrefix = Annotated[str, typer.Argument(metavar="[KEY]", help="Only events of gates whose key starts so.")]
Types = Annotated[
    list[str] | None,
    typer.Option("--type", help="Only events of this type, such as blocked. Can be repeated."),
]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, help="How many of the latest to show.")]

_NOT_DETAILS = ("ts", "type", "key", "pattern", "scope", "session")


def log(key: KeyPrefix = "", kinds: Types = None, limit: Limit = 30, as_json: JsonFlag = False) -> None:
    """Show what dejavu has done in all projects, oldest first."""
    from dejavu.core._services.status import logged_events

    events = (event for event in logged_events() if str(event.get("key", "")).startswith(key))
    latest = deque((event for event in events if not kinds or event["type"] in kinds), maxlen=limit)
    if as_json:
        print_json(list(latest))
        return
    for event in latest:
        out.print(_line(event))
    if not latest:
        out.print("No events.")


def _line(event: dict[str, Any]) -> Text:
    when = event["ts"][:19].replace("T", " ")
    gate = "".join(f"{event[name]}  " for name in ("key", "pattern") if name in event)
    details = " ".join(f"{name}={value}" for name, value in event.items() if name not in _NOT_DETAILS)
    parts = [(f"{when}  ", "dim"), (f"{event['type']:<19}  ", "bold"), (gate, ""), (details, "dim")]
    return Text.assemble(*((strip_controls(text).replace("\n", " "), style) for text, style in parts))
