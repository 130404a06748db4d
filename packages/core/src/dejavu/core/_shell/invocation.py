"""What a command's words alone say about it."""

import re
from typing import NamedTuple

from dejavu.core._shell import changes, diagnostics, known, programs
from dejavu.core._shell.inline import TAKES_CODE, Inline, inline_program
from dejavu.core._shell.model import Change
from dejavu.core._shell.wrappers import unwrap

# Their first word is something to work on, not a subcommand.
_TAKE_OPERANDS = known.UTILITIES.union(
    known.SETUP, known.INERT, TAKES_CODE, known.VIEWERS, known.CHECKERS, known.FORMATTERS
)
_ASSIGNMENT = re.compile(r"[A-Za-z_]\w*+\+?=|\$[\w:]++ ?=")


class Invocation(NamedTuple):
    written: tuple[str, ...]
    words: tuple[str, ...]
    program: str
    tool: str
    """The program as the tables name it."""
    subcommand: tuple[str, ...] = ()
    inline: Inline | None = None
    general: bool = False
    """Whether the program is a well-known tool with many uses."""
    diagnostic: bool = False
    change: Change | None = None
    writes: tuple[str, ...] = ()


def identify(written: tuple[str, ...]) -> Invocation:
    words = unwrap(written)
    if _ASSIGNMENT.match(" ".join(words[:2])):
        return Invocation(written, words, "", "")
    program = programs.program_name(words[0])
    tool = programs.family(program)
    arguments = words[1:]
    if tool in known.SETUP or tool in known.INERT:
        return Invocation(written, words, program, tool, general=True)
    inline = inline_program(tool, words)
    general = programs.has_subcommands(tool) or tool in _TAKE_OPERANDS
    if programs.has_subcommands(tool) and not inline:
        subcommand = programs.known_subcommand(tool, arguments)
    else:
        subcommand = () if general else programs.likely_subcommand(arguments)
    reports = not inline and diagnostics.is_diagnostic(tool, subcommand, arguments)
    # `git branch` and `git stash` edit in some forms and only list in others.
    change = None if reports and tool == "git" else changes.change_of(tool, subcommand, arguments)
    # A linter that also fixes still exits 1 to report what is left.
    diagnostic = reports and not (change and tool in known.VIEWERS) and change != "install"
    writes = changes.files_written(tool, arguments) if change else ()
    return Invocation(written, words, program, tool, subcommand, inline, general, diagnostic, change, writes)
