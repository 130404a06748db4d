"""A line as all the commands that it starts: through wrappers, in containers, and in text that is run as a line."""

import posixpath
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from dejavu.core._catalogue import Usage, entry_for, family, program_name
from dejavu.core._regex import regex
from dejavu.core._rules.words import Command, command_of, synonym_of
from dejavu.core._shell import Script, Step, parse
from dejavu.core._shell.grammar import Budget
from dejavu.core._shell.powershell import statements_as_bash
from dejavu.core._shell.steps import usage_in

_DEEPEST = 3
_EXPANDED_HEREDOC = regex(r"(?<!<)<<-?\s*[A-Za-z_]\w*(?:\s|\Z)")


@dataclass(frozen=True)
class StepWords:
    """A step's words, sorted once for all the rules that are held against it."""

    step: Step
    index: int
    """That of the line's own step which starts it."""
    is_inner: bool = False
    """Whether it stands in text, as in `ssh host 'make ship'`, and so cannot be edited."""
    literal: bool = False

    @cached_property
    def commands(self) -> tuple[Command, ...]:
        return tuple(commands_of(self.step.written, literal=self.literal)) if self.step.program else ()

    @cached_property
    def readings(self) -> tuple[Command, ...]:
        """The commands, each followed by its synonym."""
        if self.literal:
            return self.commands
        pairs = ((command, synonym_of(command, bare_too=True)) for command in self.commands)
        return tuple(command for pair in pairs for command in pair if command)

    @property
    def settings(self) -> tuple[str, ...]:
        """What stands before its program: assignments and wrappers."""
        return (*self.step.assignments, *self.step.written[: self.commands[-1].program.index if self.commands else 0])

    def path_of(self, command: Command) -> str:
        return posixpath.normpath(posixpath.join(self.step.directory, command.program.text.replace("\\", "/")))


def steps_of(script: Script, shell: str = "") -> list[StepWords]:
    steps = [StepWords(step, step.index) for step in script.steps]
    lines = deque((line, step.index, 1) for step in steps for line in _inner_lines(step, script))
    if shell == "powershell" and (respelled := statements_as_bash(script.source)) != script.source:
        lines.appendleft((respelled, 0, 0))
    budget = Budget()
    while lines and budget.allows_more():
        line, index, depth = lines.popleft()
        inner = parse(line)
        found = [StepWords(step, index, is_inner=True) for step in inner.steps]
        steps += found
        if depth < _DEEPEST:
            lines += ((text, index, depth + 1) for step in found for text in _inner_lines(step, inner))
    return steps


def commands_of(written: tuple[str, ...], *, literal: bool = False) -> list[Command]:
    """From the outermost wrapper to the program, and on to what that runs: a script, or a command in another place."""
    starts: list[int] = []
    code: set[int] = set()
    usage: Usage | None = usage_in(written)
    while usage:
        offset, start = len(written) - len(usage.written), len(written) - len(usage.words)
        starts += [*(offset + wrapper.start for wrapper in usage.wrappers), start]
        if usage.inline:
            code.update(range(start + usage.inline.start + 1, start + usage.inline.end))
        elif not usage.elsewhere and (started := _script(usage) or _dependency(usage)):
            starts.append(written.index(started, start + 1))
        usage = usage.elsewhere
    ends = [*starts[1:], len(written)]
    # In `pnpm jest --ci`, the words after `pnpm` are also those of its script.
    ends = [
        len(written) if _runs_dependencies(written[start]) else end for start, end in zip(starts, ends, strict=True)
    ]
    return [command_of(written, start, end, code, literal=literal) for start, end in zip(starts, ends, strict=True)]


def _runs_dependencies(program: str) -> bool:
    return "runs-dependencies" in entry_for(family(program_name(program))).traits


def _script(usage: Usage) -> str:
    """Also one whose name has no ending, as `bin/console` in `php bin/console`."""
    is_given = usage.known.scripts and not usage.subcommand and "/" in "".join(usage.given.operands[:1])
    return usage.script or (usage.given.operands[0] if is_given else "")


def _dependency(usage: Usage) -> str:
    """The `prisma` of `pnpm prisma migrate`."""
    if usage.has("runs-dependencies") and usage.subcommand and not usage.given.is_listed:
        name = usage.subcommand[-1]
        return name if entry_for(name).language == usage.language else ""
    return ""


def _inner_lines(words: StepWords, script: Script) -> Iterator[str]:
    """The texts that the step has a shell run, but for those which the parser has opened already."""
    step = words.step
    if not step.program:
        return
    if _EXPANDED_HEREDOC.search(step.source) and ("`" in step.stdin or "$(" in step.stdin):
        # The shell reads it as it reads text in double quotes.
        yield ': "{}"'.format(step.stdin.replace('"', "'"))
    usage = outermost = step.usage
    while usage.elsewhere:
        usage = usage.elsewhere
    if usage.inline and usage.has("shell") and (usage is not outermost or usage.has("windows-shell")):
        yield statements_as_bash(usage.inline.code) if usage.has("windows-shell") else usage.inline.code
    elif usage is not outermost and " " in usage.words[0]:
        yield " ".join(usage.words)
    for command in words.commands:
        yield from _lines_given_to(command, step)
    last = words.commands[-1]
    is_login = last.entry.line_after == len(last.operands) > 0
    if is_login or (usage.has("shell") and not (usage.inline or usage.given.operands or "-n" in usage.given.flags)):
        if step.stdin:
            yield step.stdin
        elif step.reads_pipe and step.index:
            source = script.steps[step.index - 1]
            yield " ".join(source.usage.given.operands) if source.usage.has("prints") else source.stdin


def _lines_given_to(command: Command, step: Step) -> Iterator[str]:
    entry, operands = command.entry, command.operands
    for flag in command.flags:
        if flag.typed in entry.takes_line and (value := command.value_of(flag)):
            yield value.text
    if entry.runs == "commands":
        yield from (word.text for word in operands)
    elif entry.line_after is not None and len(operands) > entry.line_after:
        yield " ".join(step.written[operands[entry.line_after].index :])
