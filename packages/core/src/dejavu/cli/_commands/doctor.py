"""`dejavu doctor`: check the hooks and the store."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.text import plural, program_name, scrub

if TYPE_CHECKING:
    from dejavu.core._services.doctor import Symptom

Projects = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[PROJECT]...", exists=True, file_okay=False, help="By default the current one."),
]
RepairFlag = Annotated[bool, typer.Option("--repair", help="Fix the problems that dejavu can fix itself.")]


def doctor(projects: Projects = None, repair: RepairFlag = False, as_json: JsonFlag = False) -> None:
    """Run each registered hook, and check the store. Exits with 1 if there is a problem."""
    from dejavu.core._services.doctor import examine

    repaired, found = examine(projects or [Path.cwd()], repair=repair)
    problems = [symptom for symptom in found if symptom.level == "problem"]
    notices = [symptom for symptom in found if symptom.level == "notice"]
    if as_json:
        print_json(
            {
                "ok": not problems,
                "problems": list(map(_as_dict, problems)),
                "notices": list(map(_as_dict, notices)),
                "repaired": list(map(_as_dict, repaired)),
            }
        )
    else:
        _print(repaired, "repaired", "green")
        _print(problems, "problem", "red")
        _print(notices, "notice", "blue")
        out.print(_summary(problems, repair))
    if problems:
        raise typer.Exit(1)


def _as_dict(symptom: "Symptom") -> dict[str, object]:
    return {
        "check": symptom.check,
        "detail": scrub(symptom.detail),
        "remedy": symptom.remedy,
        "repairable": bool(symptom.repair),
    }


def _print(symptoms: "list[Symptom]", label: str, style: str) -> None:
    for symptom in symptoms:
        out.print(Text.assemble((label, style), f" ({symptom.check}): {scrub(symptom.detail)}"))
        if symptom.remedy and label != "repaired":
            out.print(f"    {symptom.remedy}")


def _summary(problems: "list[Symptom]", repair_was_tried: bool) -> str:
    if not problems:
        return "No problems."
    summary = f"{plural(len(problems), 'problem')}."
    repairable = sum(1 for problem in problems if problem.repair)
    if repairable and not repair_was_tried:
        summary += f" `{program_name()} doctor --repair` fixes {repairable}."
    return summary
