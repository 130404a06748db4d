"""A short way to write sets of words."""

from collections.abc import Iterable


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def has_option(words: Iterable[str], wanted: frozenset[str]) -> bool:
    return any(word.partition("=")[0] in wanted for word in words)
