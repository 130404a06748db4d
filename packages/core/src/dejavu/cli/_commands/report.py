"""`dejavu report`."""

from pathlib import Path
from typing import Annotated, Any

import typer
from rich.text import Text

from dejavu.cli._gate_text import print_fields
from dejavu.cli._output import JsonFlag, out, print_json
from dejavu.core._services.text import one_line, plural


def report(
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a web page with charts.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show whether it works. Gives totals, the top patterns, and each gate's failures before and after."""
    from dejavu.core._services.report import VERDICTS, headline, render_page, report_figures

    figures = report_figures()
    if html:
        html.write_text(render_page(figures), "utf-8", errors="replace")
    if as_json:
        print_json(figures)
    elif html:
        out.print(f"{headline(figures)}\nWrote {html}.")
    else:
        out.print(f"{headline(figures)}\n", style="bold")
        _print(figures, VERDICTS)


def _print(figures: dict[str, Any], verdicts: dict[str, str]) -> None:
    groups = (("Patterns", "by_status"), ("By tool", "by_tool"), ("So far", "totals"))
    print_fields([(title, ", ".join(f"{n} {name}" for name, n in figures[group].items())) for title, group in groups])
    if figures["top_patterns"]:
        out.print("\nMost failures", style="bold")
    for gate in figures["top_patterns"]:
        out.print(f"{gate['failures']:>5}  {gate['key']}  {one_line(gate['title'], 90)}")
    if figures["gates"]:
        out.print("\nFailures per session, before and after each gate", style="bold")
    for gate in figures["gates"]:
        review = ("  needs review" if gate["review"] else "", "red")
        out.print(Text.assemble(f"{gate['key']}  {gate['status']:<9}  {one_line(gate['title'], 90)}", review))
        done = ", ".join(plural(gate[f"{noun}s"], noun) for noun in ("reminder", "block", "override"))
        out.print(
            f"    {_rate(gate['before'])} before, {_rate(gate['after'])} after: {verdicts[gate['verdict']]}; {done}"
        )


def _rate(period: dict[str, Any]) -> str:
    if not period["sessions"]:
        return "no sessions"
    return f"{period['per_session']:.2f} ({period['failures']} in {plural(period['sessions'], 'session')})"
