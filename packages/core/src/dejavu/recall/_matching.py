"""Scoring the records of an index against a query."""

from __future__ import annotations

from dejavu.recall._jsonl import entries
from dejavu.recall._project import StrPath, stays_inside
from dejavu.recall._protocol import DEFAULT_WEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from dejavu.recall._jsonl import Entry
    from dejavu.recall._results import Level, Match

_STRONG = 0.7
_WEAK = 0.35

_ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()


def _words(text: str) -> list[str]:
    # Splitting is much of a scan, and a byte table does it three times as fast as a pattern would.
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    from unicodedata import normalize

    # An accent that is typed as a mark of its own would otherwise cut its word in two.
    return "".join([each if each.isalnum() else " " for each in normalize("NFC", text).lower()]).split()


def tokens(text: str) -> list[str]:
    """The distinct lower-cased runs of two or more letters and digits, in order."""
    return [word for word in dict.fromkeys(_words(text)) if len(word) > 1]


def level_of(score: float) -> Level:
    return "strong" if score >= _STRONG else "weak" if score >= _WEAK else "none"


def cues(record: Entry) -> str:
    """The text that a record is found by."""
    return " ".join([*record["keywords"], *record.get("aliases", ()), record["title"]])


def is_text_list(value: object) -> bool:
    if not isinstance(value, list):
        return False
    try:
        "".join(value)
    except TypeError:
        return False
    return True


def type_fault(record: Entry) -> str | None:
    """Why a record cannot be scored, if it cannot."""
    for name in ("id", "title", "record_path"):
        if not isinstance(record.get(name), str):
            return f"{name} must be text"
    for name in ("scope", "updated", "status"):
        if not isinstance(record.get(name, ""), str):
            return f"{name} must be text"
    if not is_text_list(record.get("keywords")):
        return "keywords must be a list of text"
    if "aliases" in record and not is_text_list(record["aliases"]):
        return "aliases must be a list of text"
    if not isinstance(record.get("weight", DEFAULT_WEIGHT), float):
        return "weight must be a number"
    return None


class Ranking:
    """The active records that share a token with a query, and in `faults` the lines that were passed over."""

    def __init__(self, query: str, lines: Iterable[bytes]) -> None:
        self.faults: dict[int, str] = {}
        self._query = tokens(query)
        self._scored: list[tuple[float, int, str, str, str, str]] = []
        wanted = set(self._query)
        for line, record in entries(lines):
            if isinstance(record, str):
                self.faults[line] = record
            elif fault := type_fault(record):
                self.faults[line] = fault
            elif record.get("status", "active") == "active":
                text = cues(record)
                words = _words(text)
                if not wanted.isdisjoint(words):
                    known = {word for word in words if len(word) > 1}
                    overlap = len(wanted & known) / min(len(wanted), len(known))
                    score = _score(overlap, record.get("weight", DEFAULT_WEIGHT))
                    self._scored.append((-score, line, record["id"], record["title"], record["record_path"], text))

    def best(self, project: StrPath, *, count: int, tries: int | None = None) -> list[Match]:
        """The first `count` matches whose record is in the project, looking at no more than `tries` paths."""
        matches: list[Match] = []
        for negated, line, record_id, title, path, text in sorted(self._scored)[:tries]:
            if len(matches) == count or not negated:
                break
            if not stays_inside(project, path):
                self.faults[line] = "record_path is outside the project"
                continue
            known = set(tokens(text))
            shared = [token for token in self._query if token in known]
            matches.append(
                {"id": record_id, "title": title, "record_path": path, "score": -negated, "matched_keywords": shared}
            )
        return matches


def _score(overlap: float, weight: float) -> float:
    score = overlap * (0.75 + 0.25 * weight)
    if not 0 < score < 1:
        return int(score >= 1)
    # As JavaScript's toFixed(4): round() would take an exact tie to the even digit.
    numerator, denominator = score.as_integer_ratio()
    return (numerator * 20_000 + denominator) // (denominator * 2) / 10_000
