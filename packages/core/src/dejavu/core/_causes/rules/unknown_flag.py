"""A flag that the program does not have."""

import re
from collections.abc import Iterator

from dejavu.core._causes.blame import only, shows_file, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import carries, is_installed, owner, tool
from dejavu.core._causes.wording import QUOTE, matches, suggestion
from dejavu.core._regex import regex
from dejavu.core._shell import Step

_FLAG = r"(?P<flag>-{0,2}\w[\w.-]*(?<!\.))"
_DASHED = r"(?P<flag>--?\w[\w.-]*(?<!\.))"
_WORDINGS = (
    rf"(?i)(?:invalid|illegal|unknown|unrecognized) option -- {QUOTE}{_FLAG}",  # getopt
    r"unknown shorthand flag: '(?P<flag>\w)'",  # cobra
    rf"(?i)\b(?:unknown|unrecogni[sz]ed|unexpected|invalid|illegal|unsupported|bad|no such) (?:command[- ]line |cli )?"
    rf"(?:option|flag|switch|argument|parameter|predicate|compiler option)(?:e?s|\(s\))?:? {QUOTE}{_FLAG}",
    rf"error: unrecognized arguments: .*? {_DASHED}",  # argparse, after a stray operand
    rf"flag provided but not defined: {_DASHED}",  # Go
    rf"The (?:option )?\"{_DASHED}\" (?:option )?does not exist",  # Poetry, Symfony
    rf"{_DASHED}\W? (?:which wasn't expected|is not expected in this context|is unknown)",  # clap 3, Biome, Ruby
    rf": {_DASHED}: (?:invalid option|unknown primary or operator)",  # bash builtins, BSD find
    r"A parameter cannot be found that matches parameter name '(?P<flag>\w+)'",  # PowerShell
)
# The flag is known, and it is its value or its surroundings that are refused.
_MISUSED = regex(r"(?i)\b(?:must|requires?|needs?|expected one of|should be)\b")
# These quote `--flag=value` whole when they know the flag and not the value.
_READS_VALUE_WITH_FLAG = regex(r"git|node|java|(?:g?cc|[cg]\+\+|clang(?:\+\+)?)(?:-\d+)?")
_PLAIN_VALUE = regex(r"[\w.+-]{1,16}")


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        if _MISUSED.search(match.string, match.end()) or _ran_outside_repository(failure):
            continue
        if found := _blame(failure, match["flag"], match.string):
            blamed, flag = found[0], _with_refused_value(*found, match)
            if not _is_nameable(flag):
                continue
            subject = _subject(blamed, flag)
            offer = suggestion(failure, blamed, flag)
            advice = _advice(blamed, flag, offer)
            return Diagnosis(CAUSE.name, subject, match.string, advice, is_installed(blamed), blamed, flag, True, offer)
    return None


def _advice(step: Step, flag: str, offer: str) -> str:
    """Without its flag, a command that changes things may do what the flag was there to prevent."""
    lacks = f"`{owner(step)}` has no `{flag}` here."
    if way := step.usage.entry.advice.get(flag):
        return f"{lacks} {way}"
    if offer:
        return f"{lacks} It suggests `{offer}`."
    return f"{lacks} Leave it out, or look it up in the help." if step.reads else ""


def _blame(failure: Failure, name: str, line: str) -> tuple[Step, str] | None:
    """The command that was given the flag, and the flag as it was typed. Many tools leave its dashes out."""
    bare = name.lstrip("-")
    for flag in (name,) if name.startswith("--") else (f"-{bare}", f"--{bare}"):
        holders = [step for step in steps(failure) if _holds(step, flag)]
        signed = [step for step in holders if re.match(rf"(?:\S*[\\/])?{re.escape(step.program)}\b", line)]
        if not signed and (re.match(r"\w+: (?:invalid|illegal) option -- ", line) or _may_be_quoted(failure, holders)):
            continue
        if blamed := only(signed or holders):
            return blamed, flag
    return None


def _ran_outside_repository(failure: Failure) -> bool:
    """There, `git diff` compares plain files, and has fewer flags."""
    return any(line.startswith("usage: git diff --no-index") for line in failure.lines[:3])


def _with_refused_value(step: Step, flag: str, match: re.Match[str]) -> str:
    """`-std=c99x` rather than `-std`, where another value may well be taken."""
    doubts_value = _READS_VALUE_WITH_FLAG.fullmatch(step.program) or re.search("(?i)invalid|unsupported", match[0])
    if not doubts_value or not match.string.startswith("=", match.end("flag")):
        return flag
    typed = [word for word in step.words[1:] if word.startswith(f"{flag}=")]
    return next((word for word in typed if word.lstrip("-") in match.string), flag)


def _is_nameable(flag: str) -> bool:
    """A longer value is a path, a format or a secret, and has no place in a lesson."""
    _, equals, value = flag.partition("=")
    return " " not in flag and (not equals or bool(_PLAIN_VALUE.fullmatch(value)))


def _may_be_quoted(failure: Failure, holders: list[Step]) -> bool:
    """`tail -f log` did not refuse `-f` because the log says that something did."""
    return failure.hidden and any(shows_file(step) for step in holders)


def _holds(step: Step, flag: str) -> bool:
    return any(carries(word, flag) for word in step.words[1:])


def _subject(step: Step, flag: str) -> str:
    passed_on = "--" in step.words and flag not in _own_flags(step)
    return f"{owner(step)} {'-- ' * passed_on}{flag}"


def _own_flags(step: Step) -> list[str]:
    words = step.words[1 : step.words.index("--") if "--" in step.words else None]
    return [*dict.fromkeys(flag for word in words if word.startswith("-") for flag in (word.partition("=")[0], word))]


def _suspects(step: Step) -> Iterator[str]:
    flags = [*filter(_is_nameable, _own_flags(step))]
    # Format 1 kept the gates of some scripts under their interpreter's name.
    if flags and "--help" not in flags:
        for name in dict.fromkeys((owner(step), tool(step))):
            yield from (f"{name} {flag}" for flag in flags)


CAUSE = Cause("unknown-flag", _recognise, _suspects, lacks="flag")
