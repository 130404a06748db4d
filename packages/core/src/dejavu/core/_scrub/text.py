"""Masks the secrets that the rules find in a text."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from dejavu.core._regex import regex
from dejavu.core._scrub import rules
from dejavu.core._scrub.controls import strip_controls
from dejavu.core._scrub.tokens import token_spans

REDACTED = "<redacted>"

_MAX_PASSES = 20
_MOST_ECHOES = 8
_SHORTEST_ECHO = 7

_HOME = regex(
    r"""(?<![\w.~-])(?:(?:/mnt/[a-z]|/[a-z]|/var)?/(?:home|Users)/[^\s/\\:;,"'`)]++|/root(?![\w.-])"""
    r"""|(?i:[a-z]:[\\/]++users[\\/]++)(?:[^\s/\\:"']++ [^\s/\\:"']++(?=\\)|[^\s/\\:;,"'`)]++))"""
)
_ACCOUNT = regex(
    r"(?<![\w.])\d{12}\b|\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b"
    r"|\b(?:acct_|org-|ses_)(?=[a-z]{0,20}[A-Z\d])[A-Za-z\d]{14,}+"
)


class _RuleSet:
    def __init__(self, *members: rules.Rule) -> None:
        self._rules = members
        hints = dict.fromkeys(hint for hints, _ in members for hint in hints.split("|"))
        self._any_hint = regex("|".join(hints))
        # A command or an error is scrubbed again at each place where it is stored.
        self.patterns_for = lru_cache(16)(self._patterns_for)

    @cached_property
    def _hinted(self) -> list[tuple[re.Pattern[str], str]]:
        return [(re.compile(hints), pattern) for hints, pattern in self._rules]

    def _patterns_for(self, text: str) -> tuple[str, ...]:
        lowered = text.lower()
        if not self._any_hint.search(lowered):
            return ()
        return tuple(pattern for hints, pattern in self._hinted if hints.search(lowered))

    def mask(self, text: str) -> str:
        text = strip_controls(text)
        # Masking one secret can uncover the next.
        for _ in range(_MAX_PASSES):
            before = text
            for pattern in self.patterns_for(text):
                text = re.sub(pattern, _redact, text)
            if text == before:
                break
        return text


_ALL = _RuleSet(*rules.KEYED, *rules.LOGINS, *rules.FURTHER)
_FOR_KEYS = _RuleSet(*rules.KEYED, *rules.LOGINS)
_CREDENTIALS = _RuleSet(*rules.KEYED, *rules.FURTHER)


def scrub(text: str) -> str:
    """Remove control characters, and mask the value of each secret and the user in each login."""
    text = _ALL.mask(text)
    pieces, position = [], 0
    for start, end in token_spans(text):
        pieces += [text[position:start], REDACTED]
        position = end
    return "".join(pieces) + text[position:]


def scrub_for_key(text: str) -> str:
    """`scrub` with only the rules that never change, for text that is hashed into a key."""
    return _FOR_KEYS.mask(text)


def scrub_values(document: object) -> object:
    """Scrub each string of a JSON document."""
    if isinstance(document, dict):
        return {name: scrub_values(value) for name, value in document.items()}
    if isinstance(document, list):
        return [scrub_values(value) for value in document]
    return scrub(document) if isinstance(document, str) else document


def secrets_in(text: str) -> Iterator[str]:
    """The values that `scrub` would mask, except for user names."""
    for pattern in _CREDENTIALS.patterns_for(text):
        for match in re.finditer(pattern, text):
            yield match["secret"]
    yield from (text[start:end] for start, end in token_spans(text))


def without_secrets_of(command: str, lines: tuple[str, ...]) -> tuple[str, ...]:
    """Mask in a command's output what `scrub_for_key` masks in the command, so that keys do not depend on it."""
    for pattern in _FOR_KEYS.patterns_for(command) if lines else ():
        for match in islice(re.finditer(pattern, command), _MOST_ECHOES):
            # A short value is also an ordinary word, except as a login.
            echo = match["secret"] + "@" * (len(match["secret"]) < _SHORTEST_ECHO)
            masked = REDACTED + echo.removeprefix(match["secret"])
            lines = tuple(line.replace(echo, masked) for line in lines)
    return lines


def anonymise(text: str) -> str:
    """Scrub, and also mask home folders and account ids, for text that other people will read."""
    return _ACCOUNT.sub("<id>", _HOME.sub("~", scrub(text)))


def _redact(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    return match.string[match.start() : start] + REDACTED + match.string[end : match.end()]
