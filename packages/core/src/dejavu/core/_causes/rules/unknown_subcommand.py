"""A subcommand that the program does not have."""

from collections.abc import Iterator
from itertools import takewhile

from dejavu.core._causes.blame import given, only, shows_file
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import is_installed, shown
from dejavu.core._causes.wording import QUOTE, matches, suggestion
from dejavu.core._shell import Step

_NAME = rf"{QUOTE}(?P<name>\w[\w:-]*\w)"
_WORDINGS = (
    rf"{_NAME}\W is not a [\w-]+ command",  # git, docker
    r"(?i)unknown command: [\w-]+ (?:[\w-]+ )?(?P<name>\w[\w:-]*)(?:\.|$)",  # docker, after its own name
    r"unrecognized command `(?:[\w-]+ )+(?P<name>\w[\w:-]*)`",  # podman
    rf"(?i)(?:unknown|unrecognized|no such|invalid) (?:sub)?command:? {_NAME}",  # cobra, clap, click, npm, pip
    rf"^go [\w ]*?{_NAME}: unknown command",
    rf"error: argument (?!-)\S+: invalid choice: {_NAME}",  # argparse
    rf"Command {_NAME}\W is not defined",  # Symfony, Poetry
    rf"^Could not find command {_NAME}",  # Thor
)
_DEPTH = 3


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        name = match["name"]
        askers = [step for step in given(failure, name) if name in step.words[1:] and not shows_file(step)]
        if blamed := only(askers):
            position = blamed.words.index(name, 1)
            if _names_the_group(failure, name):
                position += 1
                if position == len(blamed.words):
                    continue
            name, before = blamed.words[position], blamed.words[1:position]
            # Flags and their values vary from call to call.
            path = list(takewhile(lambda word: not word.startswith("-"), before))
            parent = " ".join((blamed.program, *map(shown, path)))
            subject = f"{parent} {name}" if len(path) == len(before) else f"{parent} ... {name}"
            offer = suggestion(failure, blamed, name)
            advice = f"`{parent}` has no `{name}` command here. It suggests `{offer}`." if offer else ""
            return Diagnosis(CAUSE.name, subject, match.string, advice, is_installed(blamed), blamed, name, True, offer)
    return None


def _names_the_group(failure: Failure, name: str) -> bool:
    """Go answers `go mod tdy` with "go mod: unknown command", and then points to the help of `mod`."""
    return any(line.endswith(f" {name}' for usage.") and "'go help " in line for line in failure.lines)


def _suspects(step: Step) -> Iterator[str]:
    subject = step.program
    for word in takewhile(lambda word: not word.startswith("-"), step.words[1 : 1 + _DEPTH]):
        subject += f" {word}"
        yield subject


CAUSE = Cause("unknown-subcommand", _recognise, _suspects, lacks="subcommand")
