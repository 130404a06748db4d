"""`dejavu report`."""

from pathlib import Path
from typing import Annotated

import typer

from dejavu.cli._output import JsonFlag, out, print_json


def report(
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", dir_okay=False, help="Write a web page with charts.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Show whether it works. Gives the calls fixed and stopped, what came next, and the wrong interruptions."""
    from dejavu.cli._report_text import print_report
    from dejavu.core._services.report import render_page, report_figures, wording

    figures = report_figures()
    if html:
        html.write_text(render_page(figures), "utf-8", errors="replace")
    if as_json:
        print_json(figures)
    elif html:
        out.print(f"{wording.headline(figures)}\nWrote {html}.")
    else:
        print_report(figures)
