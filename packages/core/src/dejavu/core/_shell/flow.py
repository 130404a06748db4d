"""Works out what the operators around a step mean for it, and where a `cd` leads."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from dejavu.core._regex import regex
from dejavu.core._shell.statements import Redirect, Statement

_UNKNOWABLE = regex(r"[$`*%]|^-$")
_ROOTED = regex(r"[/~]|[A-Za-z]:")
_MAX_PATH = 1024
_MAX_INHERITED_REDIRECTS = 4


class Context(NamedTuple):
    """What a step gets from its place in the line. See `Step` for the flags that it shares."""

    depth: int = 0
    substituted: bool = False
    reads_pipe: bool = False
    piped: bool = False
    optional: bool = False
    unchecked: bool = False
    redirects: tuple[Redirect, ...] = ()
    background: bool = False


def in_context(statements: list[Statement], outer: Context) -> Iterator[tuple[Statement, Context]]:
    # Every step gets a copy of its block's redirections, so those are bounded.
    inherited = [
        (operator, target[:_MAX_PATH])
        for operator, target in outer.redirects[-_MAX_INHERITED_REDIRECTS:]
        if "<" not in operator
    ]
    reads_pipe, fallback = outer.reads_pipe, False
    for statement, (rescued, unchecked, background) in zip(statements, _fates(statements), strict=True):
        piped = statement.operator == "|"
        context = Context(
            outer.depth,
            outer.substituted,
            reads_pipe,
            outer.piped or piped,
            outer.optional or rescued or fallback or statement.negated,
            outer.unchecked or unchecked,
            (*inherited, *statement.redirects),
            outer.background or background,
        )
        yield statement, context
        reads_pipe, fallback = piped, statement.operator == "||" or (fallback and piped)


def _fates(statements: list[Statement]) -> list[tuple[bool, bool, bool]]:
    """For each statement: whether a later `||` catches its failure, the line goes on regardless, and `&` follows."""
    fates: list[tuple[bool, bool, bool]] = []
    rescued = unchecked = background = False
    for statement in reversed(statements):
        if statement.operator in (";", "&"):
            background = statement.operator == "&"
            rescued, unchecked = False, bool(fates) or background
        rescued |= statement.operator == "||"
        fates.append((rescued, unchecked, background))
    return fates[::-1]


def moved(directory: str, arguments: tuple[str, ...]) -> str:
    """Where `cd` with these arguments leads from `directory`."""
    targets = [word for word in arguments if word == "-" or not (word.startswith("-") or word.lower() == "/d")]
    if len(targets) != 1 or _UNKNOWABLE.search(targets[0]):
        return "?"
    target = targets[0].replace("\\", "/")
    if not _ROOTED.match(target):
        if directory == "?":
            return "?"
        target = f"{directory}/{target}"
    return posixpath.normpath(target) if len(target) < _MAX_PATH else "?"
