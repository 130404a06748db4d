"""Scoring the records of an index against a query."""

from __future__ import annotations

from dejavu.recall._jsonl import entries
from dejavu.recall._project import StrPath, stays_inside
from dejavu.recall._protocol import DEFAULT_WEIGHT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from dejavu.recall._jsonl import Entry
    from dejavu.recall._results import Level, Match

_STRONG = 0.7
_WEAK = 0.35

_ASCII_WORDS = bytes(code if chr(code).isalnum() else ord(" ") for code in range(256)).lower()


def words(text: str) -> list[str]:
    """The lower-cased runs of letters and digits."""
    # Splitting is much of a scan, and a byte table does it three times as fast as a pattern would.
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    from unicodedata import normalize

    # An accent that is typed as a mark of its own would otherwise cut its word in two.
    return "".join([each if each.isalnum() else " " for each in normalize("NFC", text).lower()]).split()


def tokens(text: str) -> list[str]:
    """The distinct words that are longer than one UTF-16 unit, in order."""
    return _distinct_tokens(words(text))


def _distinct_tokens(found: list[str]) -> list[str]:
    # The reference is JavaScript, in which one character outside the basic plane has a length of two.
    return [word for word in dict.fromkeys(found) if len(word) > 1 or word > "\uffff"]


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


def active_records(lines: Iterable[bytes], faults: dict[int, str]) -> Iterator[tuple[int, Entry]]:
    """Each active record with its line number. Lines that cannot be scored are noted in `faults`."""
    for line, record in entries(lines):
        if isinstance(record, str):
            faults[line] = record
        elif fault := type_fault(record):
            faults[line] = fault
        elif record.get("status", "active") == "active":
            yield line, record


def weight_factor(weight: float) -> float:
    """What a record's weight multiplies its score by."""
    return 0.75 + 0.25 * weight


class Ranking:
    """The active records that share a token with a query, and in `faults` the lines that were passed over."""

    def __init__(self, query: str, lines: Iterable[bytes]) -> None:
        self.faults: dict[int, str] = {}
        self._query = tokens(query)
        self._scored: list[tuple[float, int, str, str, str, str]] = []
        wanted = set(self._query)
        for line, record in active_records(lines, self.faults):
            text = cues(record)
            found = words(text)
            if wanted.isdisjoint(found):
                continue
            known = _distinct_tokens(found)
            overlap = len(wanted.intersection(known)) / min(len(wanted), len(known))
            score = _score(overlap, record.get("weight", DEFAULT_WEIGHT))
            self._scored.append((-score, line, record["id"], record["title"], record["record_path"], text))

    def best(self, project: StrPath, *, count: int) -> list[Match]:
        """The first `count` matches whose record is in the project."""
        matches: list[Match] = []
        for negated, line, record_id, title, path, text in sorted(self._scored):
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
    score = overlap * weight_factor(weight)
    if not 0 < score < 1:
        return int(score >= 1)
    # As JavaScript's toFixed(4): round() would take an exact tie to the even digit.
    numerator, denominator = score.as_integer_ratio()
    return (numerator * 20_000 + denominator) // (denominator * 2) / 10_000
