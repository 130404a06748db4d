"""`dejavu log`."""

from collections import deque
from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._paths import Paths
from dejavu.core._scrub import strip_controls
from dejavu.core._store import EventLog

_COLUMNS = ("ts", "type", "key", "pattern", "scope", "session")


def log(
    key: Annotated[str, typer.Argument(metavar="[KEY]", help="Only events of gates whose key starts so.")] = "",
    kinds: Annotated[
        list[str] | None, typer.Option("--type", help="Only events of this type, such as blocked. Can be repeated.")
    ] = None,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, help="How many of the latest to show.")] = 30,
    as_json: JsonFlag = False,
) -> None:
    """Show what dejavu has done in all projects, oldest first."""
    events = (event for event in EventLog(Paths.locate()).read() if str(event.get("key", "")).startswith(key))
    latest = deque((event for event in events if not kinds or event["type"] in kinds), maxlen=limit)
    if as_json:
        print_json(list(latest))
        return
    for event in latest:
        when = event["ts"][:19].replace("T", " ")
        what = "  ".join(str(event[name]) for name in ("key", "pattern") if name in event)
        details = " ".join(f"{name}={value}" for name, value in event.items() if name not in _COLUMNS)
        parts = [(f"{when}  ", "dim"), (f"{event['type']:<19}  ", "bold"), (what and f"{what}  ", ""), (details, "dim")]
        out.print(Text.assemble(*((strip_controls(text).replace("\n", " "), style) for text, style in parts)))
    if not latest:
        out.print("No events.")
