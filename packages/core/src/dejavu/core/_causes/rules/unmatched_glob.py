"""zsh and fish refuse a whole command when a glob in it matches nothing."""

import re

from dejavu.core._causes.blame import speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.wording import matches

_WORDINGS = (r"(?:^|: )no matches found: (?P<glob>\S.*)", r"No matches for wildcard '(?P<glob>[^']+)'")
_ADVICE = (
    "This shell refuses a command whose glob matches nothing. Quote arguments that hold `*`, `?` or `[ ]` (URLs,"
    " `--include='*.py'`), and use `find` for files that may not exist."
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, _WORDINGS):
        # The shell has already expanded any `~` or variable at its start.
        end = re.split(r"/(?=.)", match["glob"])[-1]
        blamed = next((step for step in steps(failure) if end in step.source), None)
        if blamed or speakers(failure) or (failure.script and end in failure.script.source):
            return Diagnosis(
                CAUSE.name, "glob with no match", match.string, _ADVICE, True, blamed, word=end, in_line=True
            )
    return None


CAUSE = Cause("unmatched-glob", _recognise, lacks="syntax")
