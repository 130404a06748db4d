"""Who reads a flag depends on where it stands: `git commit` refuses `--no-pager`, and `git` itself takes it."""

import re
from itertools import takewhile
from typing import NamedTuple

from dejavu.core._causes.names import is_installed
from dejavu.core._shell import Command
from dejavu.core._shell.programs import PLAIN_NAME

_INTERPRETER = re.compile(
    r"(?:python|pypy|php)[\d.]*|py|node|tsx|ts-node|ruby|perl|java|dotnet|Rscript|lua|(?:ba|da|z|pw)?sh|powershell"
)
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]sx?|rb|pl|php|jar|java|dll|R|lua|sh|ps1)$")
# The word after their subcommand is a branch, a package or a script, and never a further subcommand.
_SHALLOW = re.compile(r"git|pip[\d.]*|p?npm|yarn|bun|cargo|go|uv|poetry|brew|apt(?:-get)?|gem")


class Placement(NamedTuple):
    reader: tuple[str, ...]
    """The words that choose which program, script or subcommand is given the argument."""
    further: str = ""
    """Words that may be a deeper subcommand, or only something to work on: `add` in `ship db add`."""


def placement_of(command: Command, argument: str) -> Placement:
    """Where `argument` stands. Another runner or path may start a version that takes it, so those count too."""
    if not argument.startswith("-"):
        return Placement(command.launcher)
    before = list(takewhile(lambda word: argument not in (word, word.partition("=")[0]), command.words[1:]))
    operands = [word for word in before if not word.startswith("-")]
    interprets = _INTERPRETER.fullmatch(command.program)
    if interprets and (script := next(filter(_SCRIPT.search, operands), None)):
        return Placement((*command.launcher, script), _plain_names(operands[operands.index(script) + 1 :]))
    if unreached := [word for word in command.subcommand if word not in operands]:
        return Placement((*command.launcher, "before", *unreached))
    hands_on = command.subcommand[-1] in ("run", "exec") if command.subcommand else interprets
    if hands_on or command.program == "ssh":
        return Placement((*command.launcher, *operands))
    if not command.subcommand:
        # An earlier flag hides the subcommand of a program that is not known: `ship -v add`.
        return Placement(command.launcher, _plain_names(operands) if before[:1] != operands[:1] else "")
    last = before.index(command.subcommand[-1])
    # In `pnpm -F api test`, an earlier option chooses the project whose script is run.
    reader = (*command.launcher, *(() if is_installed(command) else before[:last]))
    return Placement(reader, "" if _SHALLOW.fullmatch(command.program) else _plain_names(before[last + 1 :]))


def _plain_names(words: list[str]) -> str:
    return " ".join(takewhile(PLAIN_NAME.fullmatch, words))
