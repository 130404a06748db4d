"""Who reads a flag depends on where it stands: `git commit` refuses `--no-pager`, and `git` itself takes it."""

from itertools import takewhile
from typing import NamedTuple

from dejavu.core._catalogue.names import PLAIN_NAME
from dejavu.core._causes.names import is_installed
from dejavu.core._shell import Step


class Placement(NamedTuple):
    reader: tuple[str, ...]
    """The words that choose which program, script or subcommand is given the argument."""
    further: str = ""
    """Words that may be a deeper subcommand, or only something to work on: `add` in `ship db add`."""


def placement_of(step: Step, argument: str) -> Placement:
    """Where `argument` stands. Another runner or path may start a version that takes it, so those count too."""
    if not argument.startswith("-"):
        return Placement(step.launcher)
    before = list(takewhile(lambda word: argument not in (word, word.partition("=")[0]), step.words[1:]))
    operands = [word for word in before if not word.startswith("-")]
    interprets = bool(step.usage.known.scripts)
    if (script := step.usage.script) in operands and script:
        return Placement((*step.launcher, script), _plain_names(operands[operands.index(script) + 1 :]))
    if unreached := [word for word in step.subcommand if word not in operands]:
        return Placement((*step.launcher, "before", *unreached))
    hands_on = step.subcommand[-1] in ("run", "exec") if step.subcommand else interprets
    if hands_on or step.usage.has("runs-commands"):
        return Placement((*step.launcher, *operands))
    if not step.subcommand:
        # An earlier flag hides the subcommand of a program that is not known: `ship -v add`.
        return Placement(step.launcher, _plain_names(operands) if before[:1] != operands[:1] else "")
    last = before.index(step.subcommand[-1])
    # In `pnpm -F api test`, an earlier option chooses the project whose script is run.
    reader = (*step.launcher, *(() if is_installed(step) else before[:last]))
    return Placement(reader, "" if step.usage.has("one-subcommand") else _plain_names(before[last + 1 :]))


def _plain_names(words: list[str]) -> str:
    return " ".join(takewhile(PLAIN_NAME.fullmatch, words))
