"""A module, package or class that the interpreter or compiler cannot find."""

from collections.abc import Iterator

from dejavu.core._causes.blame import only, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import base_name, is_absolute, shown
from dejavu.core._causes.wording import matches
from dejavu.core._regex import regex
from dejavu.core._shell import Step

_PYTHON = regex(r"py(?:thon|py)?[\d.]*(?:\.exe)?$")
_RUN_AS_MODULE = r"(?i)(?:^|[\\/])(?:python|pypy)[\w.]*: No module named '?(?P<name>[\w.]+)"
_IMPORTS = (
    r"(?:Error|Exception)\b.*No module named '?(?P<name>[\w.]+)",
    r"(?i)error\b(?! TS).*Cannot find (?:module|package) ['\"](?P<name>[^'\"]+)",
    r"(?:no required module provides|cannot find module providing) package (?P<name>[\w./-]+)",
    r"Could not find or load main class (?P<name>[\w.$]+)",
    r"^Can't locate (?P<name>[\w/]+\.pm) in @INC",
    r"cannot load such file -- (?P<name>\S+)",
)


def _recognise(failure: Failure) -> Diagnosis | None:
    return _run_as_module(failure) or _imported(failure)


def _run_as_module(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, (_RUN_AS_MODULE,)):
        name = match["name"].removesuffix(".__main__")
        for step in steps(failure):
            if (launch := _launch(step)) and launch[1].startswith(name):
                python, module = launch
                subject = f"{python} -m {module}"
                return Diagnosis(CAUSE.name, subject, match.string, "", True, step, word=name, in_line=True)
    return None


def _imported(failure: Failure) -> Diagnosis | None:
    importers = speakers(failure)
    for match in matches(failure, _IMPORTS) if importers else ():
        name = match["name"]
        # Node says this of a missing script too, which is a missing path.
        if is_absolute(name) and any(base_name(name) in step.source for step in importers):
            continue
        # Python reports a broken .pth file at every start, and then goes on.
        if "Remainder of file ignored" in failure.lines[failure.lines.index(match.string) + 1 :][:1]:
            continue
        subject = shown(name)
        blamed = only(importers)
        # A file of the project is no package.
        package = "" if name.startswith(".") or is_absolute(name) else subject
        # What the machine's own Python lacks, it lacks in every project.
        portable = bool(blamed and _PYTHON.match(blamed.written[0]) and not blamed.diagnostic)
        return Diagnosis(CAUSE.name, subject, match.string, "", portable, blamed, word=package)
    return None


def _launch(step: Step) -> tuple[str, str] | None:
    """The interpreter and module of `python -m module`. Another interpreter, or a runner, has other modules."""
    words = step.written
    if "-m" not in words[:-1]:
        return None
    flag = words.index("-m")
    if not any(_PYTHON.match(base_name(word)) for word in words[:flag]):
        return None
    return " ".join(shown(word) for word in words[:flag]), words[flag + 1]


def _suspects(step: Step) -> Iterator[str]:
    launch = _launch(step)
    if launch and "<path>" not in launch[0] and not any("PATH=" in word for word in step.assignments):
        yield f"{launch[0]} -m {launch[1]}"


CAUSE = Cause("missing-module", _recognise, _suspects, lacks="module")
