"""The service behind `report`."""

import os

from dejavu.core._api.project import open_project
from dejavu.core._report import wording
from dejavu.core._report.figures import gather
from dejavu.core._report.page import render_page

__all__ = ["render_page", "report_figures", "wording"]


def report_figures() -> wording.Report:
    """The current project's report, as `--json` prints it."""
    with open_project() as project:
        return gather(project, os.getcwd())
