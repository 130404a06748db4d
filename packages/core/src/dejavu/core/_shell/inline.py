"""Finds the program that a one-liner gives to its interpreter."""

import re
from typing import NamedTuple

from dejavu.core._shell import known

_CODE_OPTIONS = {
    tool: re.compile(f"(?s){pattern}") for tools, pattern in known.CODE_OPTIONS.items() for tool in tools.split("|")
}
TAKES_CODE = frozenset(_CODE_OPTIONS)
_SHORT_SPELLING = {"--eval": "-e", "--print": "-p", "--command": "-c", "-command": "-c"}
_TAKE_NO_SCRIPT = known.WINDOWS_SHELLS | {"psql", "mysql"}


class Inline(NamedTuple):
    option: str
    code: str
    start: int
    end: int
    """`words[start:end]` are the option and the code."""


def inline_program(tool: str, words: tuple[str, ...]) -> Inline | None:
    if tool not in _CODE_OPTIONS:
        return None
    for index, word in enumerate(words[1:], 1):
        if match := _CODE_OPTIONS[tool].fullmatch(word):
            option = _SHORT_SPELLING.get(match["option"].lower(), match["option"])
            if match["code"]:
                return Inline(option, match["code"], index, index + 1)
            end = len(words) if tool in known.WINDOWS_SHELLS else index + 2
            return Inline(option, " ".join(words[index + 1 : end]), index, end)
        if not (
            word.startswith("-")
            or words[index - 1] in known.INTERPRETER_OPTIONS.get(tool, ())
            or tool in _TAKE_NO_SCRIPT
        ):
            break
    return None
