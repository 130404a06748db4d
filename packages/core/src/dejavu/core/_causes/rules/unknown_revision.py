"""A branch, tag or remote that the repository does not have."""

from dejavu.core._causes.blame import only, running
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import shown
from dejavu.core._causes.wording import matches
from dejavu.core._shell import mask

_WORDINGS = (
    r"'(?P<name>[^']+)': unknown revision",
    r"fatal: (?:bad revision|invalid upstream|invalid reference:|[Nn]ot a valid object name:?) '?(?P<name>[^\s']+)",
    r"couldn't find remote ref (?P<name>\S+)",
    r"src refspec (?P<name>\S+) does not match any",
    r"pathspec '(?P<name>[^']+)' did not match any file\(s\) known to git",
    r"merge: (?P<name>\S+) - not something we can merge",
    r"'(?P<name>[\w-]+)' does not appear to be a git repository",
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        gits = running(failure, "git")
        askers = [step for step in gits if match["name"] in step.source]
        if askers or (gits and not failure.hidden):
            name = mask(shown(match["name"]))
            return Diagnosis(CAUSE.name, name, match.string, blamed=only(askers), word=name, in_line=bool(askers))
    return None


CAUSE = Cause("unknown-revision", _recognise, lacks="revision")
