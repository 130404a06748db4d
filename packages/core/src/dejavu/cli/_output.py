"""How commands print and fail."""

import io
import json
import sys
from collections.abc import Callable
from typing import Annotated

import typer
from rich.console import Console

from dejavu.core import DejavuError
from dejavu.core._services.text import strip_controls

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON.")]

# Markup and emoji codes are off, so that a command or an error line prints as it is. Style with rich.text.Text.
out = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
err = Console(markup=False, emoji=False, highlight=False, soft_wrap=True, stderr=True)


def as_text(text: str) -> str:
    """What came from a command, an agent or a repository, on one line and with nothing that drives a terminal."""
    return " ".join(strip_controls(text).split())


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def run(app: Callable[[], object]) -> None:
    """Run a command line. A fault that the person can fix becomes one line on stderr and exit 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        app()
    except (DejavuError, OSError) as error:
        err.print(f"error: {error}")
        sys.exit(1)
