"""A module, package or class that the interpreter or compiler cannot find."""

import re
from collections.abc import Iterator

from dejavu.core._causes.blame import commands, only, speakers
from dejavu.core._causes.model import Cause, Failure, Finding
from dejavu.core._causes.names import base_name, is_absolute, shown
from dejavu.core._causes.wording import matches
from dejavu.core._shell import Command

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


def _recognise(failure: Failure) -> Finding | None:
    return _run_as_module(failure) or _imported(failure)


def _run_as_module(failure: Failure) -> Finding | None:
    for match in matches(failure, (_RUN_AS_MODULE,)):
        name = match["name"].removesuffix(".__main__")
        for command in commands(failure):
            if (launch := _launch(command)) and launch[1].startswith(name):
                python, module = launch
                if name != match["name"]:
                    advice = f"`{module}` is a package that cannot be run with `-m`. Use the project's own entry point."
                else:
                    advice = f"`{python}` has no `{name}`. Use the project's own environment or runner, or install it."
                return Finding(CAUSE.name, f"{python} -m {module}", match.string, advice, True, command)
    return None


def _imported(failure: Failure) -> Finding | None:
    importers = speakers(failure)
    for match in matches(failure, tuple(_IMPORTS)) if importers else ():
        name = match["name"]
        # Node says this of a missing script too, which is a missing path.
        if is_absolute(name) and any(base_name(name) in command.source for command in importers):
            continue
        # Python reports a broken .pth file at every start, and then goes on.
        if "Remainder of file ignored" in failure.lines[failure.lines.index(match.string) + 1 :][:1]:
            continue
        subject = shown(name)
        advice = _IMPORTS[match.re.pattern].format(subject)
        culprit = only(importers)
        # What the machine's own Python lacks, it lacks in every project.
        portable = bool(culprit and _PYTHON.match(culprit.written[0]) and not culprit.diagnostic)
        return Finding(CAUSE.name, subject, match.string, advice, portable, culprit)
    return None


def _launch(command: Command) -> tuple[str, str] | None:
    """The interpreter and module of `python -m module`. Another interpreter, or a runner, has other modules."""
    words = command.written
    if "-m" not in words[:-1]:
        return None
    flag = words.index("-m")
    if not any(_PYTHON.match(base_name(word)) for word in words[:flag]):
        return None
    return " ".join(shown(word) for word in words[:flag]), words[flag + 1]


def _suspects(command: Command) -> Iterator[str]:
    launch = _launch(command)
    if launch and "<path>" not in launch[0] and not any("PATH=" in word for word in command.assignments):
        yield f"{launch[0]} -m {launch[1]}"


CAUSE = Cause("missing-module", _recognise, _suspects)
