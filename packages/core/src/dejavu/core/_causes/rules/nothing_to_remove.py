"""Removing a file that is not there: usually a scratch file, and usually for the second time."""

from dejavu.core._causes.blame import only, running
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import shown
from dejavu.core._causes.wording import matches

_WORDINGS = (
    r"^rm: (?:cannot remove \W)?(?P<path>.+?)['\u2019]?: No such file or directory",
    r"^(?:Remove-Item|rm|del) ?: Cannot find path '(?P<path>[^']+)'",
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        if blamed := only(running(failure, "rm", "del", "Remove-Item")):
            subject = shown(match["path"])
            # An agent gives its scratch files the same names in every project.
            return Diagnosis(CAUSE.name, subject, match.string, portable="/" not in subject, blamed=blamed)
    return None


CAUSE = Cause("nothing-to-remove", _recognise)
