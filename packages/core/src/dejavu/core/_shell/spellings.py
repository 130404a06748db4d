"""Respells what tree-sitter's bash grammar gets wrong, or cannot read, as bash that it gets right.

A respelling never changes a length, so the tree's ranges hold in the original, from which all text is taken.
"""

import re
from collections.abc import Callable

from dejavu.core._regex import regex
from dejavu.core._shell.masks import MASK

Spelling = tuple[tuple[re.Pattern[bytes], bytes | Callable[[re.Match[bytes]], bytes]], ...]


def _one_word(match: re.Match[bytes]) -> bytes:
    return b"_" * len(match[0])


def _blank(match: re.Match[bytes]) -> bytes:
    return b" " * len(match[0])


# The grammar's scanner hands a code point after `{` to C's `isdigit`, and a high one crashes the process.
ASCII = bytes(range(128)).ljust(256, b"_")

# So that a signature can be parsed like the command it came from.
MASKS: Spelling = ((regex(MASK.pattern.encode()), _one_word),)

# The grammar overlooks the end of a line after a pipeline of three, and takes quadratic time over a long one.
PIPES: Spelling = ((regex(rb"\|(?<![|>]\|)(?!\|)&?"), lambda match: b";".ljust(len(match[0]))),)

BASH: Spelling = (
    (regex(rb" -(?= ++\d?[<>])"), b" _"),  # or the dash of `python - <<EOF` is lost
    (regex(rb" ==(?![^\s;|&)])"), b" !="),  # or what follows the `==` of `echo == a; b` is a regex
    (regex(rb"\n\\(?=\w)"), b"\n_"),  # or `\ls` continues the line before
    (regex(rb"time (?<![^\s;&]time )(?=[({])"), _blank),
)

BASH_REPAIRS: Spelling = (
    (regex(rb"2>&1(?= *+[|&<])"), _blank),  # beside a heredoc's start
    (regex(rb"(?<=\w)#"), b"_"),
)

_SCRIPT_BLOCK = (regex(rb"@?\{[^{}]*+\}"), _one_word)
_ARGUMENT_LIST = (regex(rb"(?:(?<=[\w@])|(?<=[\w=,] ))\([^()\n]*+\)"), _one_word)
POWERSHELL: Spelling = (
    (regex(rb"""(?ms)@(["'])\n.*?(?:^\1@|\Z)"""), _one_word),  # a here-string
    (regex(rb"\\"), b"/"),
    (regex(rb"(?s)`(.)"), rb"\\\1"),
    (regex(rb"(?m)(^|[;|=]|&&)( {0,8})&(?= )"), rb"\1\2 "),  # the call operator
    *(_SCRIPT_BLOCK, _ARGUMENT_LIST) * 3,  # innermost first
)
# `a; if ($?) { b }` is how Windows PowerShell says `a && { b; }`.
IF_IT_WORKED = regex(rb"; ?if ?\(\$\?\) ?(?=\{ )")
POWERSHELL_CHAIN: Spelling = (
    (IF_IT_WORKED, lambda match: b"&&".ljust(len(match[0]))),
    (regex(rb" \}"), b";}"),
)
# Bash would accept these, and find commands in what is data or a script block.
MISREAD_AS_BASH = regex(rb""" (?:@["']\n|\{(?:(?<=-Object \{)|(?<=\| [%?] \{)))""")

_HEREDOC_START = regex(rb"""<<(?<!<<<)-? *+\\?(["']?)(?P<end>[A-Za-z_][\w.-]*+)\1""")
_HEREDOC = regex(
    rb"""(?ms)<<(?<!<<<)-? *+(?P<start>["'\\]?+)(?P<end>[A-Za-z_][\w.-]*+)[^\n]*+"""
    rb"""(?:\n(?P<body>(?:(?!\t*+(?P=end)(?:$|\)))[^\n]*+\n?)*+))?"""
)


def respell(source: bytes, spelling: Spelling) -> bytes:
    for pattern, replacement in spelling:
        source = pattern.sub(replacement, source)
    return source


def blank_heredocs(source: bytes) -> tuple[bytes, list[int]]:
    """Blank what look like heredoc bodies, and say where each delimiter starts, for the grammar to confirm.

    Left to itself, it ends a body at any line that begins like the delimiter, and reads the rest as commands.
    """
    blanked = bytearray(source)
    starts = []
    for match in _HEREDOC.finditer(source):
        if body := match["body"]:
            blanked[match.start("body") : match.end("body") - 1] = b"." * (len(body) - 1)
            starts.append(match.start("start"))
    return bytes(blanked), starts


def drop_heredocs(source: bytes) -> bytes:
    """Blank heredocs whole. The grammar cannot read a `;` or a second heredoc on the line that starts one."""
    lines = source.split(b"\n")
    ends: list[bytes] = []
    for number, line in enumerate(lines):
        if ends:
            lines[number] = b" " * len(line)
            ends = ends[line.strip() == ends[0] :]
        else:
            ends = [match["end"] for match in _HEREDOC_START.finditer(line)]
            lines[number] = _HEREDOC_START.sub(_blank, line)
    return source if ends else b"\n".join(lines)
