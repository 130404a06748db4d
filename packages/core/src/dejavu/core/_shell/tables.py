"""A short way to write sets of words."""

from collections.abc import Iterable


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def options(table: dict[str, str]) -> dict[str, frozenset[str]]:
    """Read `{"a|b": "-x -y"}`, which gives both options to both programs."""
    found: dict[str, frozenset[str]] = {}
    for programs, text in table.items():
        for program in programs.split("|"):
            found[program] = found.get(program, frozenset()) | names(text)
    return found


def has_option(words: Iterable[str], wanted: frozenset[str]) -> bool:
    return any(word.partition("=")[0] in wanted for word in words)
