"""A line that the shell could not parse, nearly always because of its quoting."""

from dejavu.core._causes.blame import speakers
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches

_SHELL = r"^(?:\S*[\\/])?(?:\(eval\)|(?:ba|z|da)?sh)(?:\.exe)?:"
_WORDINGS = (
    rf"{_SHELL}.*(?:unexpected EOF while looking for|syntax error near unexpected token|unexpected end of file)",
    rf"{_SHELL}\d+: (?:parse error|unmatched \S|bad pattern)",
    rf"{_SHELL} \d+: Syntax error: ",
    r"The string is missing the terminator|Unexpected token '.+' in expression or statement",  # PowerShell
)


def _recognise(failure: Failure) -> Diagnosis | None:
    if failure.hidden and not speakers(failure) and failure.exit_code != 1:
        return None
    for match in matches(failure, _WORDINGS):
        return Diagnosis(CAUSE.name, "quoting", match.string, portable=True)
    return None


CAUSE = Cause("shell-syntax", _recognise)
