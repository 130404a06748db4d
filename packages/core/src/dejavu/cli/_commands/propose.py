"""`dejavu propose`."""

from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, err, out, print_json
from dejavu.core._services.propose import as_yaml, proposed_rules


def propose(
    folder: Annotated[
        Path | None,
        typer.Option(
            "--write", metavar="DIR", file_okay=False, help="Write a file for each rule, instead of printing."
        ),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Turn gates into ast-grep rules. They find a missing program, a dead flag or a dead subcommand in scripts."""
    rules = proposed_rules()
    if folder:
        for rule in rules:
            _write(folder / f"{rule['id']}.yml", as_yaml(rule))
    if as_json:
        print_json(rules)
    elif not rules:
        err.print("No gate here can be found in a script yet: that takes a missing program, flag or subcommand.")
    elif not folder:
        out.print("---\n".join(map(as_yaml, rules)), end="")


def _write(path: Path, text: str) -> None:
    if path.exists():
        err.print(f"Kept {path}, which is there already.")
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")
    err.print(f"Wrote {path}.")
