"""The figures of `report --all` in words, for the terminal and the page alike."""

import os
from collections import Counter

from dejavu.core._messages import plural
from dejavu.core._program import program_name
from dejavu.core._report.wording import Report

COLUMNS = {
    "lost_calls": ("Lost", "calls that failed by a mistake made in two sessions or more"),
    "fixed": ("Fixed", "calls that autofix corrected"),
    "stopped": ("Stopped", "calls that were not run"),
    "advised": ("Advised", "calls that ran and got advice"),
    "sessions_briefed": ("Briefed", "sessions that were told what works"),
    "wrong": ("Wrong", "fixes and stops that proved wrong"),
}
NO_REMEDY = "Each has failed in the last 30 days, and dejavu knows no fix for it. These cost most."
_SEVERAL = "(several projects)"


def headline(report: Report) -> str:
    if not report["projects"]:
        return f"There is nothing to report yet. `{program_name()} learn` reads your agents' past sessions."
    counted, projects = report["counted"], max(sum(bool(row["project"]) for row in report["projects"]), 1)
    lost = (
        f"In {plural(projects, 'project')}, agents lost {plural(counted['lost_calls'], 'call')} to repeated mistakes."
    )
    if not (counted["fixed"] or counted["stopped"]):
        return f"{lost} dejavu has not fixed or stopped a call yet."
    done = [f"{act} {plural(counted[act], 'call')}" for act in ("fixed", "stopped") if counted[act]]
    return f"{lost} dejavu {' and '.join(done)}; {counted['wrong'] or 'none'} proved wrong."


def how_to_remedy() -> str:
    return f"If you know one, run `{program_name()} correct KEY 'what to do'` in that project."


def names(report: Report) -> dict[str | None, str]:
    """Each project's folder by its name alone, unless another has the same."""
    roots = [row["project"] for row in report["projects"] if row["project"]]
    uses = Counter(map(os.path.basename, roots))
    short = {root: name if uses[name := os.path.basename(root)] == 1 and name else root for root in roots}
    return {None: _SEVERAL, **short}
