"""Follows a command line from left to right, and describes each command in its place."""

import functools
import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from dejavu.core._scrub import strip_controls
from dejavu.core._shell import programs
from dejavu.core._shell.diagnostics import VIEWERS
from dejavu.core._shell.inline import SHELLS
from dejavu.core._shell.invocation import Invocation, identify
from dejavu.core._shell.model import Command, Script
from dejavu.core._shell.signature import combine, sign
from dejavu.core._shell.steps import Reading, Step

_OVERRIDE = re.compile(r"#\s*+dejavu:proceed(?![\w-])")
_NOT_A_FILE = re.compile(r"(?i)/dev/|nul$|\$null$|[\d-]$|>\(")
_LOG = re.compile(r"\.(?:log|out|err)$")
_UNKNOWABLE = re.compile(r"[$`*%]|^-$")
_ROOTED = re.compile(r"[/~]|[A-Za-z]:")
_MAX_PATH = 1024
_MAX_CACHED = 4096


class _Context(NamedTuple):
    """What a step inherits from its place in the line."""

    depth: int = 0
    nested: bool = False
    fed: bool = False
    piped: bool = False
    optional: bool = False
    unchecked: bool = False
    redirects: tuple[tuple[str, str], ...] = ()


def parse(command: str) -> Script:
    """Describe any text as a command line. Never raises."""
    return _parse_cached(command) if len(command) <= _MAX_CACHED else _parse(command)


def _parse(command: str) -> Script:
    reading = Reading(strip_controls(command))
    walk = _Walk(reading, ".")
    walk.block(reading.steps, _Context())
    main = walk.main()
    override = any(map(_OVERRIDE.search, reading.comments))
    signature = combine([command.signature for command in main])
    return Script(command, tuple(walk.commands), main, signature, reading.parsed, override)


_parse_cached = functools.lru_cache(maxsize=128)(_parse)


class _Walk:
    def __init__(self, reading: Reading, directory: str) -> None:
        self.reading = reading
        self.directory = directory
        self.pipefail = False
        self.commands: list[Command] = []
        self.outermost: list[Command] = []

    def main(self) -> tuple[Command, ...]:
        for commands, role in ((self.outermost, "main"), (self.outermost, "filter"), (self.commands, "main")):
            if found := [command for command in commands if command.role == role]:
                return tuple(found)
        return tuple(self.outermost)

    def block(self, steps: list[Step], outer: _Context) -> None:
        for step, context in _contexts(steps, outer):
            if step.kind == "command":
                self._command(step, context)
            else:
                self._enter(step, context)

    def _enter(self, step: Step, context: _Context) -> None:
        directory = self.directory
        optional = context.optional or step.kind == "branch"
        nested = context.nested or step.kind == "substitution"
        self.block(step.steps, context._replace(depth=context.depth + 1, optional=optional, nested=nested))
        if step.kind in ("subshell", "substitution"):
            self.directory = directory
        elif step.kind == "branch" and self.directory != directory:
            self.directory = "?"

    def _command(self, step: Step, context: _Context) -> None:
        for substitution in step.steps:
            unchecked = context.unchecked or bool(step.words)
            self._enter(substitution, _Context(context.depth, optional=context.optional, unchecked=unchecked))
        if not (step.words or step.assignments):
            return
        invocation = identify(tuple(step.words or step.assignments))
        command = self._describe(step, invocation, context)
        inner: list[Command] = []
        if invocation.inline and invocation.tool in SHELLS:
            command, inner = self._open_shell(command, invocation.inline.code, context)
        self.commands += (command, *inner)
        if not context.nested:
            self.outermost.append(command)
        if invocation.tool in programs.CHANGES_DIRECTORY:
            self.directory = _moved(self.directory, invocation.words[1:])
        elif invocation.tool == "set" and "pipefail" in invocation.words:
            self.pipefail = "+o" not in invocation.words

    def _open_shell(self, shell: Command, code: str, context: _Context) -> tuple[Command, list[Command]]:
        """A shell does whatever the commands given to it do."""
        reading = Reading(code, context.depth + 4)
        walk = _Walk(reading, self.directory)
        walk.block(reading.steps, context._replace(depth=context.depth + 4, nested=False))
        self.reading.parsed &= reading.parsed
        main = walk.main()
        return replace(
            shell,
            diagnostic=bool(main) and all(command.diagnostic for command in main),
            change=shell.change or next((command.change for command in main if command.change), None),
            signature=replace(shell.signature, portable=all(command.signature.portable for command in walk.commands)),
        ), walk.commands

    def _describe(self, step: Step, invocation: Invocation, context: _Context) -> Command:
        diagnostic, change, writes = invocation.diagnostic, invocation.change, invocation.writes
        silenced = saved = False
        streams: list[str] = []
        for operator, target in context.redirects:
            if "<" in operator:
                streams += ("<", target)
                continue
            if operator.endswith("&") and target.isdigit():
                silenced = saved if operator == "2>&" else silenced
                continue
            silenced |= operator[0] in "2&*"
            saved |= operator[0] != "2"
            if not _NOT_A_FILE.match(target):
                writes += (target,)
                if operator[0] == "2":
                    continue
                if invocation.tool in programs.PRINTERS or invocation.tool == "cat":
                    diagnostic, change = False, "edit"
                    streams += (">", target)
                elif not _LOG.search(target) and (not diagnostic or invocation.tool in VIEWERS):
                    change = change or "edit"
        return Command(
            self.reading.text(step.start, step.end),
            invocation.written,
            invocation.words,
            invocation.program,
            invocation.subcommand,
            tuple(step.assignments),
            "main" if ">" in streams else _role(invocation, context.fed),
            diagnostic,
            change,
            writes,
            self.directory,
            context.piped and not self.pipefail,
            silenced,
            context.optional,
            sign(invocation, step.assignments if step.words else (), streams, step.stdin),
            context.unchecked,
        )


def _contexts(steps: list[Step], outer: _Context) -> Iterator[tuple[Step, _Context]]:
    """Pair each step with what the operators around it mean."""
    fates = []
    rescued = unchecked = False
    for step in reversed(steps):
        if step.operator in (";", "&"):
            rescued, unchecked = False, bool(fates) or step.operator == "&"
        rescued |= step.operator == "||"
        fates.append((rescued, unchecked))
    previous, fallback = ";", False
    for step, (rescued, unchecked) in zip(steps, reversed(fates), strict=True):
        fallback = previous == "||" or (fallback and previous == "|")
        yield (
            step,
            _Context(
                outer.depth,
                outer.nested,
                previous == "|" or (outer.fed and step is steps[0]),
                outer.piped or step.operator == "|",
                outer.optional or rescued or fallback,
                outer.unchecked or unchecked,
                (*outer.redirects[-4:], *step.redirects),
            ),
        )
        previous = step.operator


def _role(invocation: Invocation, fed: bool) -> Literal["main", "setup", "filter", "inert"]:
    if not invocation.program or invocation.tool in programs.SETUP:
        return "setup"
    if invocation.tool in programs.INERT:
        return "inert"
    return "filter" if fed and invocation.tool in programs.FILTERS else "main"


def _moved(directory: str, arguments: tuple[str, ...]) -> str:
    targets = [word for word in arguments if word == "-" or not (word.startswith("-") or word.lower() == "/d")]
    if len(targets) != 1 or _UNKNOWABLE.search(targets[0]):
        return "?"
    target = targets[0].replace("\\", "/")
    if not _ROOTED.match(target):
        if directory == "?":
            return "?"
        target = f"{directory}/{target}"
    return posixpath.normpath(target) if len(target) < _MAX_PATH else "?"
