"""Gets the best syntax tree that tree-sitter's bash grammar can give, in bounded time."""

import time
from collections.abc import Iterator

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from dejavu.core._shell import spellings
from dejavu.core._shell.spellings import respell

_BASH = Language(tree_sitter_bash.language())
_CHUNK = 512
_MAX_REAL_PIPES = 250
_SECONDS = 0.3
_MAX_COMMANDS = 10_000


class Budget:
    """What one command line may cost. Recovery from some errors, such as a run of `)`, takes quadratic time."""

    def __init__(self) -> None:
        self._deadline = time.thread_time() + _SECONDS
        self.exceeded = False
        self.commands_left = _MAX_COMMANDS

    def allows_more(self) -> bool:
        self.exceeded = time.thread_time() > self._deadline
        return not self.exceeded


def syntax_tree(source: bytes, budget: Budget) -> Node:
    source = respell(source.translate(spellings.ASCII), spellings.MASKS)
    if b"<<" in source:
        blanked, starts = spellings.blank_heredocs(source)
        root = _first_without_error(blanked, budget)
        if root.has_error and not (other := _first_without_error(spellings.drop_heredocs(source), budget)).has_error:
            return other
        if all(_starts_heredoc(root, start) for start in starts):
            return root
    return _first_without_error(source, budget)


def _starts_heredoc(root: Node, start: int) -> bool:
    node = root.descendant_for_byte_range(start, start + 1)
    return node is not None and node.type == "heredoc_start"


def _first_without_error(source: bytes, budget: Budget) -> Node:
    candidates = _candidates(source)
    root = _parse(next(candidates), budget)
    if root.has_error:
        for candidate in candidates:
            if budget.allows_more() and not (other := _parse(candidate, budget)).has_error:
                return other
    return root


def _candidates(source: bytes) -> Iterator[bytes]:
    if spellings.IF_IT_WORKED.search(source):
        yield respell(source, spellings.POWERSHELL_CHAIN + spellings.PIPES)
    if spellings.MISREAD_AS_BASH.search(source):
        yield respell(source, spellings.POWERSHELL + spellings.PIPES)
    yield respell(source, spellings.BASH + spellings.PIPES)
    # `a|b)` in a case, and a pipe after a heredoc's start, have to stay pipes.
    if source.count(b"|") <= _MAX_REAL_PIPES:
        yield respell(source, spellings.BASH + spellings.BASH_REPAIRS)
    yield respell(source, spellings.POWERSHELL + spellings.PIPES)


def _parse(source: bytes, budget: Budget) -> Node:
    parser = Parser(_BASH)
    if len(source) <= _CHUNK:
        return parser.parse(source).root_node
    return parser.parse(lambda start, _: source[start : start + _CHUNK] if budget.allows_more() else b"").root_node
