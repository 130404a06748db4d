"""Gets a syntax tree from tree-sitter's bash grammar, for other dialects too.

What the grammar cannot read is respelt as bash of the same length, so a node's range always holds in the original.
"""

import re
from collections.abc import Callable

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from dejavu.core._shell.masks import MASK

_BASH = Language(tree_sitter_bash.language())

Respelling = tuple[tuple[re.Pattern[bytes], bytes | Callable[[re.Match[bytes]], bytes]], ...]


def _one_word(match: re.Match[bytes]) -> bytes:
    return b"_" * len(match[0])


def _blank(match: re.Match[bytes]) -> bytes:
    return b" " * len(match[0])


_MASK = re.compile(MASK.pattern.encode())
_BASH_GAPS: Respelling = (
    (re.compile(rb"2>&1(?= *[|&])"), _blank),  # between a heredoc's start and a pipe
    (re.compile(rb"(?<=\w)#"), b"_"),
)
_BLOCK = (re.compile(rb"@?\{[^{}]*+\}"), _one_word)
_ARGUMENT_LIST = (re.compile(rb"(?<=[\w@])\([^()\n]*+\)|(?<=[\w=,] )\([^()\n]*+\)"), _one_word)
_POWERSHELL: Respelling = (
    (re.compile(rb"""(?ms)@(["'])\n.*?(?:^\1@|\Z)"""), _one_word),
    (re.compile(rb"\\"), b"/"),
    (re.compile(rb"(?s)`(.)"), rb"\\\1"),
    (re.compile(rb"(?m)(^|[;|=]|&&)( {0,8})&(?= )"), rb"\1\2 "),  # the call operator
    _BLOCK,
    _BLOCK,
    _ARGUMENT_LIST,
    _ARGUMENT_LIST,
)
# Bash would accept these, and find commands in them.
_MISREAD_AS_BASH = re.compile(rb"""[ =]@["']\n|-Object \{|\| (?:%|\?|foreach|where) \{""")


def syntax_tree(source: bytes) -> Node:
    source = _MASK.sub(_one_word, source)
    root = _parse(source)
    if root.has_error:
        respellings = (_BASH_GAPS, _POWERSHELL)
    elif _MISREAD_AS_BASH.search(source):
        respellings = (_POWERSHELL,)
    else:
        return root
    for respelling in respellings:
        respelt = source
        for pattern, replacement in respelling:
            respelt = pattern.sub(replacement, respelt)
        if respelt != source and not (other := _parse(respelt)).has_error:
            return other
    return root


def _parse(source: bytes) -> Node:
    return Parser(_BASH).parse(source).root_node
