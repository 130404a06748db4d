"""The report as one web page that needs nothing else."""

import jinja2

from dejavu.core._program import program_name
from dejavu.core._report import wording


def render_page(report: wording.Report) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("dejavu.core._report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template("page.html").render(report=report, wording=wording, program=program_name())
