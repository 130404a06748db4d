"""More operands than the program takes."""

from dejavu.core._causes.blame import given, only, shows_file, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import is_installed, owner
from dejavu.core._causes.wording import matches

_WORDINGS = (
    r"(?:unexpected|Found) argument '(?P<word>[^-'][^']*)' (?:found|which)",  # clap
    r"error: unrecognized arguments: (?P<word>[^-\s]\S*)",  # argparse
    r"Got unexpected extra arguments? \((?P<word>[^\s)]+)",  # click
    r"extra operand \W(?P<word>.+)\W$",  # GNU
    r"A positional parameter cannot be found that accepts argument '(?P<word>[^']+)'",  # PowerShell
    r"accepts (?:at most \d+|[01]) arg\(s\), received [1-9](?P<word>)",  # cobra
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        suspects = given(failure, match["word"]) if match["word"] else [c for c in steps(failure) if c.subcommand]
        if blamed := only([step for step in suspects if not shows_file(step)]):
            subject = owner(blamed)
            return Diagnosis(
                CAUSE.name,
                subject,
                match.string,
                blamed.usage.entry.advice.get("operands", ""),
                is_installed(blamed),
                blamed,
            )
    return None


CAUSE = Cause("extra-argument", _recognise)
