"""Finds a command's program and subcommand."""

import re
from collections.abc import Sequence

from dejavu.core._shell import known

_NAME = re.compile(r":?[A-Za-z][\w:-]*+")
PLAIN_NAME = re.compile(r"[a-z]++(?:-[a-z]++)*+")
_EXECUTABLE = re.compile(r"(?i)\.(?:exe|cmd|bat)\Z")
_VERSION = re.compile(r"(?:(?<=python)|(?<=pypy)|(?<=pip)|(?<=php))[\d.]++\Z|(?<=\w)@[\w.^~-]++\Z")


def program_name(word: str) -> str:
    if word.isalnum():
        return word
    return _EXECUTABLE.sub("", word.replace("\\", "/").rpartition("/")[2]) or word


def family(program: str) -> str:
    """The name that the tables use: `python` for `Python3.12`."""
    return (program if program.isalpha() else _VERSION.sub("", program)).lower()


def has_subcommands(tool: str) -> bool:
    return tool in known.SUBCOMMAND_OPTIONS


def known_subcommand(tool: str, arguments: Sequence[str]) -> tuple[str, ...]:
    found: list[str] = []
    words = iter(arguments)
    for word in words:
        if word in known.SUBCOMMAND_OPTIONS[tool] or (tool, word) == ("yarn", "workspace"):
            next(words, None)
        elif word.startswith(("-", "+")) or "=" in word or (tool in known.TASK_RUNNERS and word.isdigit()):
            if found and tool == "git":
                break
        elif not _NAME.fullmatch(word):
            break
        else:
            found.append(word)
            grouped = (tool, word) in known.SUBCOMMAND_GROUPS or (tool in known.ALWAYS_GROUPED and word != "api")
            if len(found) == 2 or not grouped:
                break
    return tuple(found)


def likely_subcommand(arguments: Sequence[str]) -> tuple[str, ...]:
    """For a program that we do not know: a plain word straight after it."""
    return (arguments[0],) if arguments and PLAIN_NAME.fullmatch(arguments[0]) else ()


def script_given(tool: str, arguments: Sequence[str]) -> str:
    """The file that an interpreter is told to run, or "" if there is none."""
    endings = tuple(known.INTERPRETERS.get(tool, ()))
    if not endings:
        return ""
    words = iter(arguments)
    for word in words:
        if word in known.INTERPRETER_OPTIONS.get(tool, ()):
            next(words, None)
        elif not word.startswith("-"):
            return word if word.endswith(endings) else ""
    return ""
