"""The report as one web page that needs nothing else."""

from types import ModuleType

import jinja2

from dejavu.core._program import program_name
from dejavu.core._report import projects_wording, wording


def render_page(report: wording.Report) -> str:
    return _render("page.html", report, wording)


def render_projects_page(report: wording.Report) -> str:
    return _render("projects.html", report, projects_wording)


def _render(template: str, report: wording.Report, words: ModuleType) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("dejavu.core._report", "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return templates.get_template(template).render(report=report, wording=words, program=program_name())
