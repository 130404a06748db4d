"""Looks through the programs whose job is to start another."""

from dejavu.core._shell import known
from dejavu.core._shell.programs import family, program_name
from dejavu.core._shell.words import Quoted

_NEEDS_TRIGGER = frozenset(phrase[0] for phrase in known.WRAPS_AFTER)
_MAX_WRAPPERS = 8


def unwrap(written: tuple[str, ...]) -> tuple[str, ...]:
    return written[program_indexes(written)[-1] :]


def program_indexes(written: tuple[str, ...]) -> list[int]:
    """Where each wrapper stands, and last the program that they start."""
    words = written[2:] if _captures_output(written) else written
    indexes = [len(written) - len(words)]
    for _ in range(_MAX_WRAPPERS):
        tool = family(program_name(words[0]))
        if tool not in known.WRAPPERS or not (inner := _wrapped(tool, words)):
            break
        words = inner
        indexes.append(len(written) - len(words))
    return indexes


def _captures_output(words: tuple[str, ...]) -> bool:
    """PowerShell's `$result = command`."""
    if len(words) < 3 or words[1] != "=" or isinstance(words[2], Quoted):
        return False
    return words[0].startswith("$") and words[2][:1].isalpha()


def _wrapped(tool: str, words: tuple[str, ...]) -> tuple[str, ...]:
    waiting = tool in _NEEDS_TRIGGER
    index = 1
    while index < len(words):
        word = words[index]
        if waiting and (tool, word) in known.WRAPS_AFTER:
            waiting = False
        elif (tool, word) in known.WRAPS_NOTHING:
            break
        elif word in known.WRAPPERS[tool]:
            index += 1
        elif not (word.startswith("-") or _configures(tool, word)):
            return () if waiting else words[index:]
        index += 1
    return ()


def _configures(tool: str, word: str) -> bool:
    if tool in known.TIME_LIMITS:
        # Windows has a `timeout /t 5` of its own, which starts nothing.
        is_switch = word.startswith("/") and word.count("/") == 1
        return is_switch or word[:1].isdigit() or word.startswith(("$", "<n>"))
    return "=" in word or (tool, word) == ("uv", "tool") or (tool == "mise" and "@" in word)
