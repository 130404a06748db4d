"""Tells a command's help and its dry run from the command itself."""

from collections.abc import Sequence

from dejavu.core._catalogue.catalogue import UNKNOWN
from dejavu.core._rules.phrases import Found
from dejavu.core._rules.steps import StepWords
from dejavu.core._rules.words import Command, Flag

_HELP = frozenset({"--help", "-help", "-?"})
_DRY_RUN = frozenset({"--dry-run", "--dryrun", "-dry-run", "-whatif"})
_OFF = ("false", "none", "0", "$false")


def is_preview(step: StepWords, command: Command, found: Sequence[Found]) -> bool:
    """Whether the command that a rule names only says what it would do. A flag that the rule names does not count."""
    named = {each.flag for each in found}
    start = command.program.index
    for other in step.commands:
        is_own = other.program.index == start
        # `bash -n ship.sh` and `python -m pip --help`.
        is_interpreter = other.program.index < start and bool(other.entry.scripts)
        for flag in (flag for flag in other.flags if flag not in named and flag.attached not in _OFF):
            if other.program.index >= start and _asks_for_help(other, flag):
                return True
            if (is_own or is_interpreter) and _is_dry_run(other, flag):
                return True
    # What follows `--` is for the task.
    return "named-tasks" in command.entry.traits and any(word.text in _HELP | _DRY_RUN for word in command.operands)


def _asks_for_help(command: Command, flag: Flag) -> bool:
    entry = command.entry
    if flag.takes_next or flag.is_letter:
        return False
    if flag.typed == "--version" or flag.typed in entry.version_flags:
        return len(command.flags) == 1 and not command.words
    # To `ls` and its like `-h` is a format, and before a word it may be a host.
    is_short = flag.names == {"-h"} and not command.value_of(flag)
    return not flag.names.isdisjoint(_HELP) or (is_short and bool(command.subcommand or entry.job or entry is UNKNOWN))


def _is_dry_run(command: Command, flag: Flag) -> bool:
    entry = command.entry
    if entry.runs and "own-flags-anywhere" in entry.traits:
        # npm keeps the flag for itself, and runs the script all the same.
        return False
    return not _DRY_RUN.isdisjoint({flag.typed.lower(), *flag.names}) or not entry.dry_run.isdisjoint(
        {flag.typed, *flag.names}
    )
