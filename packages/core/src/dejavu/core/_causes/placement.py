"""Who reads a flag depends on where it stands: `git commit` refuses `--no-pager`, and `git` itself takes it."""

import re
from itertools import takewhile
from typing import NamedTuple

from dejavu.core._causes.names import is_installed, launcher
from dejavu.core._shell import Command

_INTERPRETER = re.compile(r"(?:python|pypy|php)[\d.]*|py|node|tsx|ts-node|ruby|perl|java|Rscript|lua|(?:ba|da|z)?sh")
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]sx?|rb|pl|php|jar|java|R|lua|sh)$")
_PLAIN_NAME = re.compile(r"[a-z]+(?:-[a-z]+)*")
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
        return Placement(launcher(command))
    before = list(takewhile(lambda word: argument not in (word, word.partition("=")[0]), command.words[1:]))
    operands = [word for word in before if not word.startswith("-")]
    if _INTERPRETER.fullmatch(command.program):
        return Placement((*launcher(command), *([*filter(_SCRIPT.search, operands)][:1] or operands)))
    if unreached := [word for word in command.subcommand if word not in operands]:
        return Placement((*launcher(command), "before", *unreached))
    if command.program == "ssh" or command.subcommand[-1:] in (("run",), ("exec",)):
        return Placement((*launcher(command), *operands))
    if not command.subcommand:
        return Placement(launcher(command))
    last = before.index(command.subcommand[-1])
    # In `pnpm -F api test`, an earlier option chooses the project whose script is run.
    reader = (*launcher(command), *(() if is_installed(command) else before[:last]))
    further = () if _SHALLOW.fullmatch(command.program) else takewhile(_PLAIN_NAME.fullmatch, before[last + 1 :])
    return Placement(reader, " ".join(further))
