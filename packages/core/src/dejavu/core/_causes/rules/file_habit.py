"""Habits that make the file tools fail, whichever file they meet."""

import re

from dejavu.core._causes.model import Cause, Diagnosis, Failure

_NO_SUCH_FILE = "guessing a path"
_HABITS = (
    (
        "editing before reading",
        r"has not been read yet|must read (?:the )?file",
        "Read a file before you edit or overwrite it.",
    ),
    (
        "editing from a stale read",
        r"modified since (?:it was last )?read",
        "Read a file again after a formatter, a generator or a shell command has changed it, and then edit.",
    ),
    (
        "replacing text that is not unique",
        r"found \d+ matches|multiple (?:matches|times)|expected \d+ occurrences? but found",
        "Give an edit enough surrounding lines to match one place, or ask it to replace all.",
    ),
    (
        "replacing text that is not there",
        r"to replace not found|(?:could not|failed to) find (?:old_?string|expected lines|the string|context)"
        r"|old_?string not found|0 occurrences found|no match found",
        "Copy the text to replace from a fresh read of the file, with its exact white space.",
    ),
    (
        "an edit that changes nothing",
        r"no changes to (?:make|apply)|must be different",
        "Check whether the file already has the change before you edit it.",
    ),
    (
        "reading a large file whole",
        r"exceeds (?:the )?maximum|too large",
        "Read large files in ranges (offset and limit), or search them.",
    ),
    (
        "reading a folder as a file",
        r"EISDIR|is a directory",
        "List a folder or use a glob; the read tool takes only files.",
    ),
    (
        _NO_SUCH_FILE,
        r"(?:file|path|directory) (?:does not exist|not found)|no such file",
        "",
    ),
)


def _recognise(failure: Failure) -> Diagnosis | None:
    # Only the first line is the tool's own: the rest may quote the file.
    for line in failure.lines[:1]:
        for habit, wording, advice in _HABITS:
            if re.search(wording, line, re.IGNORECASE):
                return Diagnosis(CAUSE.name, habit, line, advice, portable=True, in_line=habit == _NO_SUCH_FILE)
    return None


CAUSE = Cause("file-habit", _recognise)
