"""The notation of the tables that say what programs do."""

from collections.abc import Iterable


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


def phrases(text: str) -> frozenset[tuple[str, ...]]:
    """Read lines such as `git: diff log`, which stands for `git diff` and `git log`. `a|b` is either program."""
    found = set()
    for line in text.strip().splitlines():
        head, _, endings = line.partition(": ")
        programs, *middle = head.split()
        found |= {(program, *middle, ending) for program in programs.split("|") for ending in endings.split()}
    return frozenset(found)


def options(table: dict[str, str]) -> dict[str, frozenset[str]]:
    """Read `{"a|b": "-x -y"}`, which gives both options to both programs."""
    found: dict[str, frozenset[str]] = {}
    for programs, text in table.items():
        for program in programs.split("|"):
            found[program] = found.get(program, frozenset()) | names(text)
    return found


def starts_with_any(words: tuple[str, ...], table: frozenset[tuple[str, ...]]) -> bool:
    return words[:2] in table or words[:3] in table


def has_option(words: Iterable[str], wanted: frozenset[str]) -> bool:
    return any(word.partition("=")[0] in wanted for word in words)
