"""The report in a terminal."""

import textwrap
from typing import Any

from rich.table import Column, Table
from rich.text import Text

from dejavu.cli._output import as_text, out
from dejavu.core._services.report import projects_wording, wording
from dejavu.core._services.text import one_line, plural

_TITLE_LENGTH = 80
_MOST_GATES = 10
_NAME_LENGTH = 20


def print_report(report: wording.Report) -> None:
    out.print(wording.headline(report), style="bold")
    if wording.has_acted(report):
        _print_calls(report)
    if report["wrong"]["top"]:
        _print_wrong(report)
    if estimate := wording.estimate(report):
        _print_estimate(estimate, report)
    for hint in wording.hints(report):
        out.print(f"\n{hint}")
    if report["gates"]:
        _print_rates(report)
    if report["top_patterns"]:
        _heading("Most failures")
    for gate in report["top_patterns"]:
        out.print(f"{gate['failures']:>5}  {gate['key']}  {_title(gate)}")


def print_projects(report: wording.Report) -> None:
    out.print(textwrap.fill(projects_wording.headline(report), out.width), style="bold")
    if not report["projects"]:
        return
    names = projects_wording.names(report)
    _heading("Counted")
    figures = (Column(title, justify="right", min_width=len(title)) for title, _ in projects_wording.COLUMNS.values())
    table = Table(Column("Project", overflow="fold"), *figures, box=None, header_style="dim", padding=(0, 0, 0, 2))
    for row in report["projects"]:
        table.add_row(Text(as_text(names[row["project"]])), *map(str, row["counted"].values()))
    out.print(table)
    _paragraph(" ".join(f"{title}: {meaning}." for title, meaning in projects_wording.COLUMNS.values()), "dim")
    if report["counted"]["fixed"] or report["counted"]["stopped"]:
        _print_estimate(wording.saving(report), report)
    if unsolved := report["no_remedy"]["total"]:
        _heading(f"Still recurring, with no remedy: {unsolved}")
        _paragraph(f"{projects_wording.NO_REMEDY} {projects_wording.how_to_remedy()}", "dim")
        _print_mistakes(report["no_remedy"]["top"], names)
    if report["other_mistakes"]:
        _heading("Mistakes that have a remedy or have stopped")
        _print_mistakes(report["other_mistakes"], names)


def _print_mistakes(mistakes: list[dict[str, Any]], names: dict[str | None, str]) -> None:
    for mistake in mistakes[:_MOST_GATES]:
        where = f"  {one_line(as_text(names[mistake['project']]), _NAME_LENGTH)}"
        row = Text(f"{mistake['failures']:>5}  {mistake['key'][:6]}  {_title(mistake)}")
        row.truncate(min(out.width, 120) - _NAME_LENGTH - 2, overflow="ellipsis", pad=True)
        out.print(row.append(where, "dim"))


def _print_estimate(estimate: str, report: wording.Report) -> None:
    _heading("Estimate, not a measurement")
    _paragraph(estimate)
    _paragraph(report["estimate"]["method"], "dim")


def _print_calls(report: wording.Report) -> None:
    out.print()
    for row in wording.rows(report):
        _print_count(row.name, plural(row.total, "call"), row.meaning)
        for part in row.parts:
            out.print(f"{part.calls:>5}  {part.text}")
    _print_count("Briefed", plural(report["sessions_briefed"], "session"), wording.BRIEFING)


def _print_count(name: str, count: str, meaning: str) -> None:
    out.print(Text.assemble((f"{name}: {count}. ", "bold"), (meaning, "dim")))


def _print_wrong(report: wording.Report) -> None:
    _heading("Interruptions that proved wrong")
    for item in report["wrong"]["top"]:
        name = "  ".join(filter(None, (item["key"], _title(item))))
        out.print(f"{item['count']:>5}  {name}: {wording.what_went_wrong(item)}")


def _print_rates(report: wording.Report) -> None:
    _heading("Failures per session, before and after agents were told")
    _paragraph(wording.trend(report))
    told = wording.told_gates(report)
    for gate in told[:_MOST_GATES] + [gate for gate in told[_MOST_GATES:] if gate["review"]]:
        review = ("  needs review" if gate["review"] else "", "red")
        out.print(Text.assemble(f"  {gate['key']}  {_title(gate)}", review))
        before, after = wording.rate(gate["before"]), wording.rate(gate["after"])
        out.print(f"      {before} before, {after} after: {wording.verdict(gate)}")
    if len(told) > _MOST_GATES:
        out.print(f"  --html and --json have all {len(told)}.", style="dim")


def _title(item: dict[str, Any]) -> str:
    """A title may come from a repository's files, and must not drive the terminal."""
    return one_line(as_text(item["title"]), _TITLE_LENGTH)


def _heading(text: str) -> None:
    out.print(f"\n{text}", style="bold")


def _paragraph(text: str, style: str = "") -> None:
    out.print(textwrap.fill(text, out.width, initial_indent="  ", subsequent_indent="  "), style=style)
