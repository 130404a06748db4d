"""`dejavu note` and `dejavu notes`."""

from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._gate_text import print_fields
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core import NoteInfo, Notes
from dejavu.core._services.notes import is_left_to_the_hook
from dejavu.core._services.text import plural, program_name

AllFlag = Annotated[bool, typer.Option("--all", help="Also the notes that the digest leaves out, and why.")]

_MEANINGS = {
    "current": "current",
    "stopped": "left out: its command has stopped working",
    "lapsed": "left out: {}",
    "expired": "left out: its command has not been used for a long time",
    "disabled": "disabled",
}


def note(text: Annotated[str, typer.Argument(help="One line, with its command in backticks.")]) -> None:
    """Leave a note for later sessions. An agent's is kept only if its commands worked in that session."""
    if is_left_to_the_hook(text):
        out.print("dejavu's hook keeps this note if its commands have worked in this session, and says so if not.")
    else:
        out.print(f"Kept note {Notes().add(text).key}.")


def notes(every: AllFlag = False, as_json: JsonFlag = False) -> None:
    """List the notes that agents and people have left in this project."""
    known = Notes().list(all=True)
    chosen = [each for each in known if every or each.status == "current"]
    if as_json:
        print_json([each.as_dict() for each in chosen])
        return
    for each in chosen:
        out.print(Text.assemble(each.key, "  ", (each.text, "bold")))
        out.print(f"    by {'you' if each.author == 'user' else 'an agent'}; {note_status(each)}", style="dim")
    if not chosen:
        out.print(f"No notes here yet. Agents leave them, and so can you: {program_name()} note 'TEXT'")
    if hidden := len(known) - len(chosen):
        out.print(f"`{program_name()} notes --all` adds {plural(hidden, 'other note')}.", style="dim")


def show_note(key: str, as_json: bool) -> None:
    found = Notes().get(key)
    fields = found.as_dict()
    if as_json:
        print_json(fields)
        return
    places = zip(found.commands, found.folders, strict=True)
    commands = [("Command", command if folder == "." else f"{command}  (in {folder})") for command, folder in places]
    print_fields(
        [
            ("Key", found.key),
            ("Note", found.text),
            ("Author", found.author),
            *commands,
            ("Status", note_status(found)),
            ("Written", fields["written_at"]),
            ("Last worked", fields["last_worked"]),
        ]
    )


def note_status(found: NoteInfo) -> str:
    return _MEANINGS[found.status].format(found.failed_premise)
