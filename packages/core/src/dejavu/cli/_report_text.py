"""The report in a terminal."""

import textwrap

from rich.text import Text

from dejavu.cli._gate_text import print_fields
from dejavu.cli._output import out
from dejavu.core._services.report import wording
from dejavu.core._services.text import one_line, plural

_TITLE_LENGTH = 80
_MOST_GATES = 10


def print_report(report: wording.Report) -> None:
    out.print(wording.headline(report), style="bold")
    if wording.has_acted(report):
        _print_calls(report)
    if report["wrong"]["top"]:
        _print_wrong(report)
    if estimate := wording.estimate(report):
        _heading("Estimate, not a measurement")
        _paragraph(estimate)
        _paragraph(report["estimate"]["method"], "dim")
    for hint in wording.hints(report):
        out.print(f"\n{hint}")
    if report["gates"]:
        _print_rates(report)
    if report["top_patterns"]:
        _heading("Most failures")
    for gate in report["top_patterns"]:
        out.print(f"{gate['failures']:>5}  {gate['key']}  {one_line(gate['title'], _TITLE_LENGTH)}")


def _print_calls(report: wording.Report) -> None:
    fields: list[tuple[str, str | Text | None]] = []
    for row in wording.rows(report):
        endings = ", ".join(f"{part.calls} {part.text}" for part in row.parts)
        fields.append((row.name, f"{plural(row.total, 'call')}: {endings}" if row.total else "no calls"))
    fields.append(("Briefed", f"{plural(report['sessions_briefed'], 'session')}, at the start, on what works here"))
    out.print()
    print_fields(fields)


def _print_wrong(report: wording.Report) -> None:
    _heading("Interruptions that proved wrong")
    for item in report["wrong"]["top"]:
        name = "  ".join(filter(None, (item["key"], one_line(item["title"], _TITLE_LENGTH))))
        out.print(f"{item['count']:>5}  {name}: {wording.what_went_wrong(item)}")


def _print_rates(report: wording.Report) -> None:
    _heading("Failures per session, before and after agents were told")
    _paragraph(wording.trend(report))
    told = wording.told_gates(report)
    for gate in told[:_MOST_GATES] + [gate for gate in told[_MOST_GATES:] if gate["review"]]:
        review = ("  needs review" if gate["review"] else "", "red")
        out.print(Text.assemble(f"  {gate['key']}  {one_line(gate['title'], _TITLE_LENGTH)}", review))
        before, after = wording.rate(gate["before"]), wording.rate(gate["after"])
        out.print(f"      {before} before, {after} after: {wording.verdict(gate)}")
    if len(told) > _MOST_GATES:
        out.print(f"  --html and --json have all {len(told)}.", style="dim")


def _heading(text: str) -> None:
    out.print(f"\n{text}", style="bold")


def _paragraph(text: str, style: str = "") -> None:
    out.print(textwrap.fill(text, out.width, initial_indent="  ", subsequent_indent="  "), style=style)
