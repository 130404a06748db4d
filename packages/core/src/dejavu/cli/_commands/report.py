"""`dejavu report`."""

from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json


def report(
    every: Annotated[bool, typer.Option("--all", help="Cover every project, not only this one.")] = False,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a web page with charts.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show whether it works. Gives the calls fixed and stopped, what came next, and the wrong interruptions."""
    from dejavu.cli._report_text import print_projects, print_report
    from dejavu.core._services import report as service

    figures = service.all_figures() if every else service.report_figures()
    if html:
        render = service.render_projects_page if every else service.render_page
        html.write_text(render(figures), "utf-8", errors="replace")
    if as_json:
        print_json(figures)
    elif html:
        headline = service.projects_wording.headline if every else service.wording.headline
        out.print(f"{headline(figures)}\nWrote {html}.")
    else:
        (print_projects if every else print_report)(figures)
