"""Lint rules for one impression or one piece of feedback."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from dejavu.recall._matching import is_text_list
from dejavu.recall._project import StrPath, stays_inside
from dejavu.recall._protocol import DEFAULT_WEIGHT, OUTCOMES, SCHEMA_VERSION, STATUSES
from dejavu.recall._results import Severity

Fields = dict[str, Any]
Problem = tuple[Severity, str]

_REQUIRED_TEXT = ("id", "scope", "title", "record_path", "updated")
_FEWEST_KEYWORDS, _MOST_KEYWORDS = 3, 12
_TOO_MANY_GENERIC = 3
_GENERIC = {
    *("about", "agent", "change", "context", "data", "detail", "file", "general", "info"),
    *("memory", "note", "project", "record", "summary", "task", "thing", "update", "work"),
}
_SCOPE = re.compile(r"project:\S+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(T.+)?")


class Seen:
    """The ids and keyword sets of an index, each of which belongs to the first line that has it."""

    def __init__(self) -> None:
        self._lines: dict[str | frozenset[str], int] = {}

    def note(self, record: Fields, line: int) -> list[Problem]:
        """Take in a record, and say what it repeats."""
        problems: list[Problem] = []
        if is_text(record.get("id")) and (first := self._lines.setdefault(record["id"], line)) != line:
            problems.append(("error", f"id is already used on line {first}"))
        keywords = frozenset(_folded(record["keywords"]) if is_text_list(record.get("keywords")) else ())
        if keywords and (first := self._lines.setdefault(keywords, line)) != line:
            problems.append(("warning", f"the keywords are the same as those on line {first}"))
        return problems


def impression_problems(record: Fields) -> Iterator[Problem]:
    yield from _version_problems(record)
    for name in _REQUIRED_TEXT:
        if not is_text(record.get(name)):
            yield "error", f"{name} must be non-empty text"
    yield from header_problems(record)
    weight = record.get("weight", DEFAULT_WEIGHT)
    if isinstance(weight, bool) or not isinstance(weight, int | float) or not 0 <= weight <= 1:
        yield "error", "weight must be a number from 0 to 1"
    if not is_text_list(record.get("aliases", [])):
        yield "error", "aliases must be a list of text"
    if is_text_list(record.get("keywords")):
        yield from _keyword_problems(_folded(record["keywords"]))
    else:
        yield "error", "keywords must be a list of text"


def _folded(keywords: list[str]) -> list[str]:
    return [keyword.strip().lower() for keyword in keywords]


def _keyword_problems(keywords: list[str]) -> Iterator[Problem]:
    if not _FEWEST_KEYWORDS <= len(keywords) <= _MOST_KEYWORDS:
        yield "warning", f"give {_FEWEST_KEYWORDS} to {_MOST_KEYWORDS} keywords, not {len(keywords)}"
    if repeated := [keyword for keyword, count in Counter(keywords).items() if count > 1]:
        yield "warning", f"repeated keywords: {', '.join(repeated)}"
    if len(generic := sorted(_GENERIC.intersection(keywords))) >= _TOO_MANY_GENERIC:
        yield "warning", f"too many generic keywords: {', '.join(generic)}"


def path_problems(project: StrPath, path: str) -> Iterator[Problem]:
    if not stays_inside(project, path):
        yield "error", "record_path is outside the project"
    elif not os.path.exists(os.path.join(project, path)):
        yield "warning", "record_path does not exist"


def feedback_problems(entry: Fields) -> Iterator[Problem]:
    yield from _version_problems(entry)
    if entry.get("outcome") not in OUTCOMES:
        yield "error", f"outcome must be one of {', '.join(OUTCOMES)}"
    if not is_text(entry.get("query")):
        yield "error", "query must be non-empty text"
    if not isinstance(entry.get("matched_id", ""), str):
        yield "error", "matched_id must be text"
    yield from _date_problems("created", entry.get("created"))


def header_problems(fields: Fields) -> Iterator[Problem]:
    """The rules that an impression shares with a record's front matter. What is missing is for the caller to say."""
    if fields.get("status", "active") not in STATUSES:
        yield "error", f"status must be one of {', '.join(STATUSES)}"
    if is_text(fields.get("scope")) and not is_scope(fields["scope"]):
        yield "warning", "scope should be project:<id>"
    if is_text(fields.get("updated")):
        yield from _date_problems("updated", fields["updated"])


def is_text(value: object) -> bool:
    return isinstance(value, str) and bool(value.strip())


def is_scope(value: object) -> bool:
    return isinstance(value, str) and bool(_SCOPE.fullmatch(value))


def _version_problems(entry: Fields) -> Iterator[Problem]:
    version = entry.get("schema_version")
    if version != SCHEMA_VERSION or version is True:
        yield "warning", f"schema_version should be {SCHEMA_VERSION}"


def _date_problems(name: str, value: object) -> Iterator[Problem]:
    try:
        datetime.fromisoformat(value if isinstance(value, str) and _DATE.fullmatch(value) else "")
    except ValueError:
        yield "warning", f"{name} should be YYYY-MM-DD or an ISO timestamp"
