"""`dejavu how`: how do I run this here?"""

from typing import TYPE_CHECKING, Annotated

import typer

from dejavu.cli._output import JsonFlag, as_text, err, out, print_json
from dejavu.cli._times import ago_text
from dejavu.core._services.text import iso_time, plural, program_name

if TYPE_CHECKING:
    from dejavu.core._services.how import Answer

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[WORDS]...", help="Such as test or migrate. Without any, every command is listed."),
]


def how(words: Words = None, as_json: JsonFlag = False) -> None:
    """Ask how to run something here. Gives commands that have worked, to run from the project's root.

    Exits with 1 if it knows none.
    """
    from dejavu.core._services.how import answers

    question = " ".join(words or ())
    found = answers(question)
    if as_json:
        print_json([answer_fields(answer) for answer in found])
    elif found:
        for answer in found:
            _print(answer)
    elif question and answers():
        err.print(f"No command for that has worked here. `{program_name()} how` lists those that have.")
    else:
        err.print("No command has worked here yet. dejavu learns them as agents work.")
    if not found:
        raise typer.Exit(1)


def answer_fields(answer: "Answer") -> dict[str, object]:
    return {
        "key": answer.key,
        "command": answer.command,
        "folder": answer.folder,
        "job": answer.job,
        "sessions": answer.sessions,
        "last_worked": answer.last_worked and iso_time(answer.last_worked),
        "note": answer.note,
    }


def _print(answer: "Answer") -> None:
    # Never cut or wrapped, so that it can be copied.
    out.print(as_text(answer.command), style="bold")
    if answer.note:
        out.print(f"    {as_text(answer.note)}")
    evidence = "not seen to work here yet"
    if answer.last_worked:
        sessions = f"worked in {plural(answer.sessions, 'session')}, last" if answer.sessions else "last worked"
        evidence = f"{sessions} {ago_text(answer.last_worked)}"
    where = "" if answer.folder == "." else f"in {as_text(answer.folder)}"
    out.print(f"    {'; '.join(filter(None, (answer.job, where, evidence, answer.key)))}", style="dim")
