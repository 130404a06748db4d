"""Follows a command line from left to right, and picks the commands that a failure can be blamed on."""

import functools
import re
from dataclasses import replace

from dejavu.core._scrub import strip_controls
from dejavu.core._shell.commands import describe
from dejavu.core._shell.flow import Context, in_context, moved
from dejavu.core._shell.grammar import Budget
from dejavu.core._shell.inline import SHELLS
from dejavu.core._shell.invocation import identify
from dejavu.core._shell.model import Command, Script
from dejavu.core._shell.programs import CHANGES_DIRECTORY
from dejavu.core._shell.signature import combine
from dejavu.core._shell.steps import MAX_DEPTH, Reading, Step

_OVERRIDE = re.compile(r"#\s*+dejavu:proceed(?![\w-])")
MAX_CACHED_LENGTH = 4096
_SHELL_DEPTH = MAX_DEPTH // 3


def parse(command: str) -> Script:
    """Describe any text as a command line. Never raises."""
    return _parse_cached(command) if len(command) <= MAX_CACHED_LENGTH else _parse(command)


def _parse(command: str) -> Script:
    budget = Budget()
    reading = Reading(strip_controls(command), budget)
    walk = _Walk(reading, budget, Context(), ".")
    main = walk.main()
    return Script(
        source=command,
        commands=tuple(walk.commands),
        main=main,
        signature=combine([command.signature for command in main]),
        parsed=walk.parsed and not budget.exceeded,
        override=any(map(_OVERRIDE.search, reading.comments)),
    )


_parse_cached = functools.lru_cache(maxsize=64)(_parse)


class _Walk:
    """One shell's run through its steps."""

    def __init__(self, reading: Reading, budget: Budget, context: Context, directory: str) -> None:
        self.parsed = reading.parsed
        self.commands: list[Command] = []
        self._outermost: list[Command] = []
        self._budget = budget
        self._directory = directory
        self._pipefail = False
        self._block(reading.steps, context)

    def main(self) -> tuple[Command, ...]:
        for commands, role in ((self._outermost, "main"), (self._outermost, "filter"), (self.commands, "main")):
            if found := [command for command in commands if command.role == role]:
                return tuple(found)
        return tuple(self._outermost)

    def _block(self, steps: list[Step], outer: Context) -> None:
        for step, context in in_context(steps, outer):
            if step.kind == "command":
                self._command(step, context._replace(piped=False) if self._pipefail else context)
            else:
                self._enter(step, context)

    def _enter(self, block: Step, context: Context) -> None:
        directory = self._directory
        optional = context.optional or block.kind == "branch"
        substituted = context.substituted or block.kind == "substitution"
        self._block(block.steps, context._replace(depth=context.depth + 1, optional=optional, substituted=substituted))
        if block.kind in ("subshell", "substitution"):
            self._directory = directory
        elif block.kind == "branch" and self._directory != directory:
            self._directory = "?"

    def _command(self, step: Step, context: Context) -> None:
        for substitution in step.steps:
            # Only a bare assignment passes on the exit status of its substitution.
            unchecked = context.unchecked or bool(step.words)
            self._enter(substitution, Context(context.depth, optional=context.optional, unchecked=unchecked))
        if not (step.words or step.assignments):
            return
        invocation = identify(tuple(step.words or step.assignments))
        command = describe(step, invocation, context, self._directory)
        inner: list[Command] = []
        if invocation.inline and invocation.tool in SHELLS and self._budget.allows_more():
            command, inner = self._open_shell(command, invocation.inline.code, context)
        self.commands += (command, *inner)
        if not context.substituted:
            self._outermost.append(command)
        if invocation.tool in CHANGES_DIRECTORY:
            self._directory = moved(self._directory, invocation.words[1:])
        elif invocation.tool == "set" and "pipefail" in invocation.words:
            self._pipefail = "+o" not in invocation.words

    def _open_shell(self, shell: Command, code: str, context: Context) -> tuple[Command, list[Command]]:
        """A shell does whatever the commands given to it do."""
        context = context._replace(depth=context.depth + _SHELL_DEPTH, substituted=False)
        walk = _Walk(Reading(code, self._budget, context.depth), self._budget, context, self._directory)
        self.parsed &= walk.parsed
        main = walk.main()
        shell = replace(
            shell,
            diagnostic=bool(main) and all(command.diagnostic for command in main),
            change=shell.change or next((command.change for command in main if command.change), None),
            signature=replace(shell.signature, portable=all(command.signature.portable for command in walk.commands)),
        )
        return shell, walk.commands
