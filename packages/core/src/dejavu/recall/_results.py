"""The shapes of the results. Each is a plain dict: the JSON that the matching script prints."""

from typing import Literal, NotRequired, TypedDict

Level = Literal["strong", "weak", "none", "not_initialized"]
Severity = Literal["error", "warning"]


class Diagnostic(TypedDict):
    """Something wrong in a memory file."""

    level: Severity
    message: str
    path: str
    line: NotRequired[int]
    id: NotRequired[str]
    error: NotRequired[str]


class Match(TypedDict):
    """A record that shares words with the query."""

    id: str
    title: str
    record_path: str
    score: float
    matched_keywords: list[str]


class Budget(TypedDict):
    impression_scan: int
    summaries_loaded: int
    detail_records_loaded: int
    why_loaded: list[str]


class FeedbackHint(TypedDict):
    outcomes: list[str]
    write_to: str


class WritebackHint(TypedDict):
    after_work: list[str]


class BootstrapHint(TypedDict):
    required_files: list[str]
    next_step: str


class ScanResult(TypedDict):
    """How familiar a query is. `level` and `score` are those of the first match."""

    matched: bool
    level: Level
    score: float
    matches: list[Match]
    budget: Budget
    feedback_hint: FeedbackHint
    writeback_hint: WritebackHint
    diagnostics: list[Diagnostic]
    bootstrap_hint: NotRequired[BootstrapHint]


class LintResult(TypedDict):
    """`ok` is false if there is an error. Warnings do not count."""

    ok: bool
    error_count: int
    warning_count: int
    diagnostics: list[Diagnostic]


class Route(TypedDict):
    """The feedback on one record, or on the queries that are `unmatched`."""

    matched_id: str
    helpful: int
    irrelevant: int
    missed: int
    overloaded: int
    suggestions: list[str]


class FeedbackReport(TypedDict):
    """`totals` counts each outcome. `routes` has the most bad outcomes first."""

    feedback_file_found: bool
    totals: dict[str, int]
    diagnostics: list[Diagnostic]
    routes: list[Route]
