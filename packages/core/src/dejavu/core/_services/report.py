"""The service behind `report`."""

from typing import Any

from dejavu.core._api.project import open_project
from dejavu.core._report.figures import VERDICTS, gather, headline
from dejavu.core._report.page import render_page

__all__ = ["VERDICTS", "headline", "render_page", "report_figures"]


def report_figures() -> dict[str, Any]:
    """The current project's report, as `--json` prints it."""
    with open_project() as project:
        return gather(project)
