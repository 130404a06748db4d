"""A flag that the program does not have."""

import re
from collections.abc import Iterator

from dejavu.core._causes.blame import commands, only, shows_file
from dejavu.core._causes.model import Cause, Failure, Finding
from dejavu.core._causes.names import carries, is_installed, owner
from dejavu.core._causes.wording import QUOTE, matches, suggestion
from dejavu.core._shell import Command

_FLAG = r"(?P<flag>-{0,2}\w[\w.-]*(?<!\.))"
_DASHED = r"(?P<flag>--?\w[\w.-]*(?<!\.))"
_WORDINGS = (
    rf"(?i)(?:invalid|illegal|unknown|unrecognized) option -- {QUOTE}{_FLAG}",  # getopt
    r"unknown shorthand flag: '(?P<flag>\w)'",  # cobra
    rf"(?i)\b(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|unsupported|bad|no such) (?:command[- ]line |cli )?"
    rf"(?:option|flag|switch|argument|parameter|predicate|compiler option)(?:s|\(s\))?:? {QUOTE}{_FLAG}",
    rf"error: unrecognized arguments: .*? {_DASHED}",  # argparse, after a stray operand
    rf"flag provided but not defined: {_DASHED}",  # Go
    rf"{_DASHED}\W? (?:which wasn't expected|is not expected in this context|is unknown)",  # clap 3, Biome, Ruby
    rf": {_DASHED}: (?:invalid option|unknown primary or operator)",  # bash builtins, BSD find
    r"A parameter cannot be found that matches parameter name '(?P<flag>\w+)'",  # PowerShell
)
# Where GNU and BSD tools differ, the way that works in both.
_PORTABLE_WAYS = {
    "grep -P": "Use `grep -E`, or `perl -ne`.",
    "cat -A": "Use `cat -vet`.",
    "date -d": "Use `date -v-1d` for offsets and `date -j -f FORMAT` to parse.",
    "date -v": "Use `date -d '1 day ago'`.",
    "stat -c": "Use `stat -f`.",
    "find -printf": "Use `-exec stat` or `-print`.",
    "du --max-depth": "Use `du -d N`.",
    "ps --sort": "Pipe `ps` into `sort`.",
    "xargs -d": "Use `tr '\\n' '\\0' | xargs -0`.",
    "base64 -w": "Pipe `base64` into `tr -d '\\n'`.",
}


def _recognise(failure: Failure) -> Finding | None:
    for match in matches(failure, _WORDINGS):
        if blamed := _blame(failure, match["flag"], match.string):
            culprit, flag = blamed
            subject = _subject(culprit, flag)
            remedy = _PORTABLE_WAYS.get(subject) or suggestion(failure, flag)
            advice = f"`{owner(culprit)}` has no `{flag}` here. {remedy or 'Leave it out, or look it up in the help.'}"
            return Finding(CAUSE.name, subject, match.string, advice, is_installed(culprit), culprit, knows_fix=True)
    return None


def _blame(failure: Failure, name: str, line: str) -> tuple[Command, str] | None:
    """The command that was given the flag, and the flag as it was typed. Many tools leave its dashes out."""
    bare = name.lstrip("-")
    for flag in (name,) if name.startswith("--") else (f"-{bare}", f"--{bare}"):
        holders = [command for command in commands(failure) if _holds(command, flag)]
        signed = [command for command in holders if re.match(rf"(?:\S*[\\/])?{re.escape(command.program)}\b", line)]
        if not signed and (re.match(r"\w+: (?:invalid|illegal) option -- ", line) or _may_be_quoted(failure, holders)):
            continue
        if culprit := only(signed or holders):
            return culprit, flag
    return None


def _may_be_quoted(failure: Failure, holders: list[Command]) -> bool:
    """`tail -f log` did not refuse `-f` because the log says that something did."""
    return failure.hidden and any(shows_file(command) for command in holders)


def _holds(command: Command, flag: str) -> bool:
    return any(carries(word, flag) for word in command.words[1:])


def _subject(command: Command, flag: str) -> str:
    passed_on = "--" in command.words and flag not in _own_flags(command)
    return f"{owner(command)} {'-- ' * passed_on}{flag}"


def _own_flags(command: Command) -> list[str]:
    words = command.words[1 : command.words.index("--") if "--" in command.words else None]
    return [word.partition("=")[0] for word in words if word.startswith("-")]


def _suspects(command: Command) -> Iterator[str]:
    flags = [word for word in _own_flags(command) if " " not in word]
    if flags and "--help" not in flags:
        name = owner(command)
        yield from (f"{name} {flag}" for flag in flags)


CAUSE = Cause("unknown-flag", _recognise, _suspects)
