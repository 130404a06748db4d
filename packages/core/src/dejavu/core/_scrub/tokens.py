"""Finds the tokens of particular services by their shape, with the `redact-secret` library."""

from collections.abc import Iterator

from dejavu.core._regex import regex

_CANDIDATE = regex(r"[\w.:+~-]{20,}+")
_DIGIT = regex(r"\d")
# The library takes quadratic time over some long runs, and a token is known by its start.
_LONGEST_SCANNED = 512


def token_spans(text: str) -> Iterator[tuple[int, int]]:
    """In order, and at most one in each run of a token's characters."""
    for candidate in _CANDIDATE.finditer(text):
        if _DIGIT.search(candidate[0]) and (span := _span_in(candidate[0])):
            yield candidate.start() + span[0], candidate.start() + span[1]


def _span_in(run: str) -> tuple[int, int] | None:
    import redact_secret  # Slow to load, and most calls have no use for it.

    findings = redact_secret.scan(run[:_LONGEST_SCANNED])
    tokens = [finding for finding in findings if finding.type != "contextual_secret"]
    if not tokens:
        return None
    end = len(run) if len(run) > _LONGEST_SCANNED else max(token.end for token in tokens)
    return min(token.start for token in tokens), end
