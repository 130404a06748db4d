"""A module, package or class that the interpreter or compiler cannot find."""

import re
from collections.abc import Iterator

from dejavu.core._causes.blame import only, speakers, steps
from dejavu.core._causes.model import Cause, Diagnosis, Failure
from dejavu.core._causes.names import base_name, is_absolute, shown
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Step

_PYTHON = re.compile(r"py(?:thon|py)?[\d.]*(?:\.exe)?$")
_RUN_AS_MODULE = r"(?i)(?:^|[\\/])(?:python|pypy)[\w.]*: No module named '?(?P<name>[\w.]+)"
_IMPORTS = {
    r"(?:Error|Exception)\b.*No module named '?(?P<name>[\w.]+)": (
        "Python cannot import `{}` here. Use the project's own environment, and see that the module is installed"
        " there or that its folder is on PYTHONPATH."
    ),
    r"(?i)error\b(?! TS).*Cannot find (?:module|package) ['\"](?P<name>[^'\"]+)": (
        "`{}` does not resolve from here. Install the dependencies with the project's package manager, build what"
        " it imports, and run from the folder that holds package.json."
    ),
    r"(?:no required module provides|cannot find module providing) package (?P<name>[\w./-]+)": (
        "go.mod does not provide `{}`. Check the import path, and then `go get` it or run `go mod tidy`."
    ),
    r"Could not find or load main class (?P<name>[\w.$]+)": (
        "`{}` is not on the class path. Compile it, and pass `-cp` with the class's full name."
    ),
    r"^Can't locate (?P<name>[\w/]+\.pm) in @INC": "Perl cannot load `{}`. Install it, or name its folder with `-I`.",
    r"cannot load such file -- (?P<name>\S+)": "Ruby cannot load `{}`. Run through `bundle exec`, or install the gem.",
}


def _recognise(failure: Failure) -> Diagnosis | None:
    return _run_as_module(failure) or _imported(failure)


def _run_as_module(failure: Failure) -> Diagnosis | None:
    for match in matches(failure, (_RUN_AS_MODULE,)):
        name = match["name"].removesuffix(".__main__")
        for step in steps(failure):
            if (launch := _launch(step)) and launch[1].startswith(name):
                python, module = launch
                if name != match["name"]:
                    advice = f"`{module}` is a package that cannot be run with `-m`. Use the project's own entry point."
                else:
                    advice = f"`{python}` has no `{name}`. Use the project's own environment or runner, or install it."
                return Diagnosis(CAUSE.name, f"{python} -m {module}", match.string, advice, True, step)
    return None


def _imported(failure: Failure) -> Diagnosis | None:
    importers = speakers(failure)
    for match in matches(failure, tuple(_IMPORTS)) if importers else ():
        name = match["name"]
        # Node says this of a missing script too, which is a missing path.
        if is_absolute(name) and any(base_name(name) in step.source for step in importers):
            continue
        # Python reports a broken .pth file at every start, and then goes on.
        if "Remainder of file ignored" in failure.lines[failure.lines.index(match.string) + 1 :][:1]:
            continue
        subject = shown(name)
        advice = _IMPORTS[match.re.pattern].format(subject)
        blamed = only(importers)
        # What the machine's own Python lacks, it lacks in every project.
        portable = bool(blamed and _PYTHON.match(blamed.written[0]) and not blamed.diagnostic)
        return Diagnosis(CAUSE.name, subject, match.string, advice, portable, blamed)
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


CAUSE = Cause("missing-module", _recognise, _suspects)
