"""Removing a file that is not there. The lesson is the same whatever the file."""

from dejavu.core._causes.blame import matches, only, running
from dejavu.core._causes.model import Cause, Failure, Finding

_WORDINGS = (r"^rm: .*: No such file or directory", r"^(?:Remove-Item|rm|del) ?: Cannot find path")
_ADVICE = (
    "A file in the list was not there. The others are removed, but nothing after `&&` ran. Do not repeat the call,"
    " and name only files that still exist."
)


def _recognise(failure: Failure) -> Finding | None:
    for match in matches(failure, _WORDINGS):
        if culprit := only(running(failure, "rm", "del", "Remove-Item", "remove-item")):
            return Finding(CAUSE.name, "rm", match.string, _ADVICE, portable=True, culprit=culprit)
    return None


CAUSE = Cause("nothing-to-remove", _recognise)
