"""The report as one web page that needs nothing else."""

from typing import Any

import jinja2

from dejavu.core._report.figures import SESSIONS_NEEDED, VERDICTS, headline


def render_page(report: dict[str, Any]) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("dejavu.core._report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    rates = [gate[period]["per_session"] or 0 for gate in report["gates"] for period in ("before", "after")]
    return templates.get_template("page.html").render(
        report,
        headline=headline(report),
        top_rate=max(rates, default=0),
        wording=VERDICTS,
        sessions_needed=SESSIONS_NEEDED,
    )
