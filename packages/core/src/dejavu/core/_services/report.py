"""The service behind `report`."""

import os

from dejavu.core._api.project import open_project
from dejavu.core._report import projects_wording, wording
from dejavu.core._report.figures import gather
from dejavu.core._report.page import render_page, render_projects_page
from dejavu.core._report.projects import gather_all

__all__ = ["all_figures", "projects_wording", "render_page", "render_projects_page", "report_figures", "wording"]


def report_figures() -> wording.Report:
    """The current project's report, as `--json` prints it."""
    with open_project() as project:
        return gather(project, os.getcwd())


def all_figures() -> wording.Report:
    """The report on every project, as `--json` prints it."""
    with open_project() as project:
        return gather_all(project.service)
