"""A file or folder that is not there."""

import re

from dejavu.core._causes.blame import mentioning, only, running, speakers
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import is_absolute, shown, tidy
from dejavu.core._causes.wording import QUOTE, matches
from dejavu.core._shell import Step, mask

_WORDINGS = (
    r"(?P<path>/\S+): bad interpreter",
    r"No such file or directory: b?'(?P<path>[^']+)'",  # Python
    r"no such file or directory, \w+ '(?P<path>[^']+)'",  # Node
    r"(?i)(?:^|: |:\d+: )no such file or directory: (?P<path>[^'\s].*)",  # zsh
    r"['\u2018\"](?P<path>[^'\"\u2018\u2019]+)['\u2019\"](?: for \w+)?: (?:\[Errno 2\] )?No such file",  # GNU, Python
    r"No such file or directory -- (?P<path>.+) \(LoadError\)",  # Ruby
    r"(?:^|: )(?P<path>[^\s:]+): (?:error: )?Cannot (?:open|stat|read file): No such file",  # tar, mypy
    r"`(?P<path>[^`']+)' \(No such file",  # file
    r"(?i)(?:^| )(?P<path>[^\s:]\S*?)(?:: (?:open|stat))?(?::| \() ?(?:no such file|directory not found)",  # BSD, Go
    r"(?<!\S)(?P<path>[^\s:]\S*?):? \(?The system cannot find the (?:file|path) specified",
    r"Cannot find path '(?P<path>[^']+)' because it does not exist",  # PowerShell
    r"Error: Cannot find module '(?P<path>(?:/|\w:)[^']+)'",  # Node, of its script
    r"(?:file or directory not found:|Unable to access jarfile|can't cd to) (?P<path>[^\s:]+)",  # pytest, java, dash
    rf"pathspec {QUOTE}(?P<path>[^']+)' did not match any files$",
    r"The term '(?P<path>[^']*[\\/][^']*)' is not recognized",
    r"sh: \d+: (?P<path>\S*/\S+): not found$",  # dash
)
# Also said of things that are not files, so believed only of a path that the call names.
_VAGUE_WORDINGS = (
    rf"(?i)\bpath {QUOTE}(?P<path>[^\s`'\"]+)\W does not exist\.?$",  # Cargo, Black, kubectl
    r"error: file not found: (?P<path>\S+)",  # javac
    r"error TS(?:5058: The specified path does not exist:|6053: File) '(?P<path>[^']+)'",
)


def _recognise(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, (*_WORDINGS, *_VAGUE_WORDINGS)):
        path, line = match["path"], match.string
        if match.re.pattern in _VAGUE_WORDINGS and not mentioning(failure, path):
            continue
        if users := _users(failure, path, line):
            blamed = only(users)
            typed = _as_typed(path, blamed.written if blamed else ())
            subject = shown(typed) if is_absolute(typed) else mask(shown(typed))
            is_typed = bool(blamed and typed in blamed.written)
            return Diagnosis(CAUSE.name, subject, line, blamed=blamed, word=typed, in_line=is_typed, needs_path=typed)
    return None


def _users(failure: Failure, path: str, line: str) -> list[Step]:
    """The commands that may have asked for the path, the surest first."""
    signer, users = line.partition(": ")[0], mentioning(failure, path)
    signers = running(failure, signer)
    # A program signs its errors where others put the path.
    if signers and path == signer and line.startswith(f"{signer}: No such"):
        return []
    if surest := [step for step in users if step.program == signer]:
        return surest
    # In `cannot start process: No such file`, the word before the colon is no path.
    if not users and re.search(rf"[a-z\"] {re.escape(path)}:", line) and re.fullmatch(r"[A-Za-z]+(?::\w+)?", path):
        return []
    # A variable, a glob or xargs supplies paths that the call does not spell out.
    unspelled = [step for step in signers if re.search(r"[$*]|\bxargs\b", step.source)]
    return users or unspelled or speakers(failure) or ([] if failure.hidden else signers)


def _as_typed(path: str, words: tuple[str, ...]) -> str:
    """Python, Node and PowerShell report in full a path that they were given relative."""
    full = re.sub(r"\\+", "/", path)
    return next((word for word in words if full.endswith("/" + tidy(word))), path)


CAUSE = Cause("missing-path", _recognise, lacks="path")
