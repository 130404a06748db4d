"""`correct`, `enforce`, `disable` and `forget`: the commands that change one gate, recipe or note."""

from typing import Annotated

import typer

from dejavu.cli._commands.notes import note_status
from dejavu.cli._gate_text import Key
from dejavu.cli._output import out
from dejavu.cli._recipe_text import meaning
from dejavu.core import GateInfo, Gates, NoteInfo, Notes, RecipeInfo, Recipes
from dejavu.core._services.digest import is_recipe_key
from dejavu.core._services.hosts import runs_in_an_agent
from dejavu.core._services.notes import is_note_key
from dejavu.core._services.text import one_line, program_name

AuthorFlag = Annotated[
    bool | None,
    typer.Option("--agent/--user", help="Who is writing. By default an agent, if this runs in an agent's shell."),
]


def correct(
    key: Key,
    text: Annotated[str, typer.Argument(help="What to do instead, in a sentence or two.")],
    by_agent: AuthorFlag = None,
) -> None:
    """Write what an agent should do instead. An agent's text never replaces a person's."""
    if by_agent is None:
        by_agent = runs_in_an_agent()
    lesson = _owner(key).correct(key, text, author="agent" if by_agent else "user")
    out.print(f"Corrected {_name(lesson)}.")


def enforce(key: Key) -> None:
    """Put a gate in force, or a recipe in the digest. It may be retired, disabled, unproven or the repository's."""
    lesson = _owner(key).enforce(key)
    if isinstance(lesson, RecipeInfo):
        out.print(f"{_name(lesson)} is {meaning(lesson)}.")
    elif isinstance(lesson, NoteInfo):
        out.print(f"{_name(lesson)} is {note_status(lesson)}.")
    elif lesson.status == "blocking":
        out.print(f"{_name(lesson)} is blocking.")
    else:
        out.print(f"{_name(lesson)} is {lesson.status}: such a call is never denied.")


def disable(key: Key) -> None:
    """Silence a gate, a recipe or a note until you enforce it again."""
    for each in _whole_row(key):
        lesson = _owner(each).disable(each)
        out.print(f"Disabled {_name(lesson)}. To undo: {program_name()} enforce {lesson.key}")


def forget(key: Key) -> None:
    """Erase a gate, a recipe or a note, and its evidence. It can be learned again."""
    from dejavu.core._services.how import forget_worked_command, is_worked_command_key

    if is_worked_command_key(key):
        out.print(f"Forgot `{forget_worked_command(key)}`.")
        return
    for each in _whole_row(key):
        lesson = _owner(each).forget(each)
        out.print(f"Forgot {_name(lesson)}.")
        if not isinstance(lesson, NoteInfo) and lesson.author not in ("default", "learned"):
            out.print(f"Its correction was: {lesson.correction}")


def _whole_row(key: str) -> list[str]:
    """One mistake may have several gates, and the others would go on stopping it."""
    from dejavu.core._services.lessons import same_mistake

    return [key, *same_mistake(key)] if isinstance(_owner(key), Gates) else [key]


def _owner(key: str) -> Gates | Notes | Recipes:
    if is_note_key(key):
        return Notes()
    return Recipes() if is_recipe_key(key) else Gates()


def _name(lesson: GateInfo | NoteInfo | RecipeInfo) -> str:
    if isinstance(lesson, NoteInfo):
        return f"{lesson.key} ({one_line(lesson.text, 80)})"
    title = lesson.command if isinstance(lesson, RecipeInfo) else lesson.title
    return f"{lesson.key} ({one_line(title, 80)})"
