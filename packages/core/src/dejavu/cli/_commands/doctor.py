"""`dejavu doctor`."""

from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._doctor.model import Symptom
from dejavu.core._gates.messages import plural
from dejavu.core._program import program_name
from dejavu.core._scrub import scrub


def doctor(
    projects: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PROJECT]...", exists=True, file_okay=False, help="By default the current one."),
    ] = None,
    repair: Annotated[bool, typer.Option("--repair", help="Mend what can be mended.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Run each registered hook, and check the store. Exits with 1 if there is a problem."""
    from dejavu.core._doctor.examination import examine

    repaired, found = examine(projects or [Path.cwd()], repair=repair)
    problems = [symptom for symptom in found if symptom.level == "problem"]
    notices = [symptom for symptom in found if symptom.level == "notice"]
    if as_json:
        groups = {"problems": problems, "notices": notices, "repaired": repaired}
        print_json({"ok": not problems, **{name: list(map(_describe, group)) for name, group in groups.items()}})
    else:
        for label, style, group in (
            ("repaired", "green", repaired),
            ("problem", "red", problems),
            ("notice", "blue", notices),
        ):
            for symptom in group:
                out.print(Text.assemble((label, style), f" ({symptom.check}): {scrub(symptom.detail)}"))
                if symptom.remedy and group is not repaired:
                    out.print(f"    {symptom.remedy}")
        out.print(_summary(problems, repair))
    raise typer.Exit(int(bool(problems)))


def _describe(symptom: Symptom) -> dict[str, object]:
    detail = scrub(symptom.detail)
    return {"check": symptom.check, "detail": detail, "remedy": symptom.remedy, "repairable": bool(symptom.repair)}


def _summary(problems: list[Symptom], repair_was_tried: bool) -> str:
    if not problems:
        return "No problems."
    repairable = 0 if repair_was_tried else sum(bool(problem.repair) for problem in problems)
    offer = f" `{program_name()} doctor --repair` mends {repairable}." if repairable else ""
    return f"{plural(len(problems), 'problem')}.{offer}"
