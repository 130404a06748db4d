"""Turning feedback into advice on keywords and weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from dejavu.recall._filler import FILLER
from dejavu.recall._jsonl import entries
from dejavu.recall._lint import diagnostic
from dejavu.recall._matching import cues, tokens, type_fault
from dejavu.recall._project import StrPath, read_file
from dejavu.recall._protocol import DEFAULT_WEIGHT, FEEDBACK, INDEX, MEMORY_ROOT, OUTCOMES
from dejavu.recall._results import Diagnostic, FeedbackReport, Route
from dejavu.recall._rules import Fields, feedback_problems

_UNMATCHED = "unmatched"
_WORDS_SUGGESTED = 5
_WEIGHT_STEP = 0.2

_Queries = dict[str, list[str]]
"""The queries of one route, by outcome."""


def report(memory_root: StrPath = MEMORY_ROOT) -> FeedbackReport:
    """Count the feedback in `memory_root` by record, and say what to change in the index.

    A line with a lint error becomes a diagnostic and is not counted.
    """
    root = Path(memory_root)
    lines = _lines(root / FEEDBACK)
    by_route, diagnostics = _group(lines or [], root / FEEDBACK)
    records = {
        record["id"]: record
        for _, record in entries(_lines(root / INDEX) or [])
        if not isinstance(record, str) and not type_fault(record) and record["id"] in by_route
    }
    routes = [_route(name, queries, records.get(name)) for name, queries in by_route.items()]
    return {
        "feedback_file_found": lines is not None,
        "totals": {outcome: sum(len(queries[outcome]) for queries in by_route.values()) for outcome in OUTCOMES},
        "diagnostics": diagnostics,
        "routes": sorted(routes, key=lambda route: -(route["irrelevant"] + route["missed"] + route["overloaded"])),
    }


def _lines(path: Path) -> list[bytes] | None:
    try:
        return read_file(path).splitlines()
    except FileNotFoundError:
        return None


def _group(lines: list[bytes], path: Path) -> tuple[dict[str, _Queries], list[Diagnostic]]:
    by_route: dict[str, _Queries] = defaultdict(lambda: {outcome: [] for outcome in OUTCOMES})
    diagnostics = []
    for line, entry in entries(lines):
        if isinstance(entry, str):
            diagnostics.append(diagnostic(("error", entry), path, line))
        elif errors := [problem for problem in feedback_problems(entry) if problem[0] == "error"]:
            diagnostics += [diagnostic(error, path, line) for error in errors]
        else:
            by_route[entry.get("matched_id") or _UNMATCHED][entry["outcome"]].append(entry["query"])
    return by_route, diagnostics


def _route(name: str, queries: _Queries, record: Fields | None) -> Route:
    return {
        "matched_id": name,
        "helpful": len(queries["helpful"]),
        "irrelevant": len(queries["irrelevant"]),
        "missed": len(queries["missed"]),
        "overloaded": len(queries["overloaded"]),
        "suggestions": list(_advice(name, queries, record)),
    }


def _advice(name: str, queries: _Queries, record: Fields | None) -> Iterator[str]:
    known = set(tokens(cues(record))) if record else set()
    if queries["missed"]:
        lacking = (word for word in _words(queries["missed"]) if word not in known and word not in FILLER)
        where = "a new or existing record" if name == _UNMATCHED else "this record"
        yield _naming(f"Add keywords or aliases to {where} for the queries that missed", lacking)
    if queries["irrelevant"]:
        misleading = known.difference(_words(queries["helpful"]))
        misled_by = (word for word in _words(queries["irrelevant"]) if word in misleading)
        yield _naming("Narrow the keywords or title words that drew irrelevant queries", misled_by)
    if queries["overloaded"]:
        yield "Split or shorten the record, and give each part its own keywords."
    if record:
        yield from _weight_advice(queries, record.get("weight", DEFAULT_WEIGHT))
    elif name != _UNMATCHED:
        yield "The index has no record with this id."


def _weight_advice(queries: _Queries, weight: float) -> Iterator[str]:
    wanted, unwanted = len(queries["helpful"]) + len(queries["missed"]), len(queries["irrelevant"])
    if unwanted > wanted and weight > 0:
        yield f"Lower the weight from {weight:g} to {max(0, weight - _WEIGHT_STEP):g}."
    elif wanted > 1 and not unwanted and not queries["overloaded"] and weight < 1:
        yield f"Raise the weight from {weight:g} to {min(1, weight + _WEIGHT_STEP):g}."


def _words(queries: Iterable[str]) -> Iterator[str]:
    return (word for query in queries for word in tokens(query))


def _naming(advice: str, words: Iterable[str]) -> str:
    commonest = ", ".join(word for word, _ in Counter(words).most_common(_WORDS_SUGGESTED))
    return f"{advice}: {commonest}." if commonest else f"{advice}."
