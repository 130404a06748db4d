"""The familiarity scan."""

from __future__ import annotations

import os

from dejavu.recall._matching import Ranking, level_of
from dejavu.recall._project import StrPath, project_of, read_file
from dejavu.recall._protocol import FEEDBACK, INDEX, MEMORY_ROOT, OUTCOMES, SUMMARY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from dejavu.recall._results import Diagnostic, Level, Match, ScanResult

_MOST_MATCHES = 5
_WHY_LOADED = {
    "strong": "The index has a strong match: open its record_path.",
    "weak": "The index has a weak match: read the summary, and at most one record.",
    "none": "The index has nothing familiar: read no memory.",
    "not_initialized": "There is no index to scan.",
}
_AFTER_WORK = (
    f"Save a decision that will last in {MEMORY_ROOT}/decisions/, and unfinished work in {MEMORY_ROOT}/open-loops/.",
    f"Give each new record a line in {MEMORY_ROOT}/{INDEX}.",
    f"Update {MEMORY_ROOT}/{SUMMARY} if the project as a whole has changed.",
)


def scan(query: str, memory_root: StrPath = MEMORY_ROOT, *, file: StrPath | None = None) -> ScanResult:
    """Say how familiar `query` is to the index in `memory_root`, or to the index `file`. No record is opened.

    A damaged line, or a match whose path leaves the project, becomes a diagnostic. An index that is there but cannot
    be read raises `OSError`.
    """
    index = os.path.join(memory_root, INDEX) if file is None else os.fspath(file)
    try:
        ranking = Ranking(query, read_file(index).splitlines())
    except (FileNotFoundError, NotADirectoryError):
        return _not_initialized(index)
    folder = os.path.dirname(os.path.abspath(index))
    project = project_of(folder if os.path.basename(folder) == MEMORY_ROOT else memory_root)
    matches = ranking.best(project, count=_MOST_MATCHES)
    diagnostics = [_skipped(index, line, fault) for line, fault in sorted(ranking.faults.items())]
    return _result(level_of(matches[0]["score"]) if matches else "none", matches, diagnostics)


def _skipped(index: str, line: int, fault: str) -> Diagnostic:
    return {
        "id": f"invalid-line-{line}",
        "level": "error",
        "message": f"line {line} was skipped",
        "path": index,
        "line": line,
        "error": fault,
    }


def _not_initialized(index: str) -> ScanResult:
    missing: Diagnostic = {"id": "missing-impressions", "level": "warning", "message": "no index found", "path": index}
    result = _result("not_initialized", [], [missing])
    result["bootstrap_hint"] = {
        "required_files": [f"{MEMORY_ROOT}/{SUMMARY}", f"{MEMORY_ROOT}/{INDEX}"],
        "next_step": "Create the required files in the project's root, as dejavu's `recall init` command does.",
    }
    return result


def _result(level: Level, matches: list[Match], diagnostics: list[Diagnostic]) -> ScanResult:
    return {
        "matched": level in ("weak", "strong"),
        "level": level,
        "score": matches[0]["score"] if matches else 0,
        "matches": matches,
        "budget": {
            "impression_scan": int(level != "not_initialized"),
            "summaries_loaded": 0,
            "detail_records_loaded": 0,
            "why_loaded": [_WHY_LOADED[level]],
        },
        "feedback_hint": {"outcomes": list(OUTCOMES), "write_to": f"{MEMORY_ROOT}/{FEEDBACK}"},
        "writeback_hint": {"after_work": list(_AFTER_WORK)},
        "diagnostics": diagnostics,
    }
