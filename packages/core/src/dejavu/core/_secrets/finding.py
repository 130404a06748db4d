"""Finds the values of a whole line that are not to be stored."""

from collections.abc import Iterator

from dejavu.core._catalogue import Usage, cached
from dejavu.core._regex import regex
from dejavu.core._secrets.arguments import (
    Arguments,
    Value,
    assignment,
    likely_name,
    secret,
    takes_no_passwords,
    unknown,
)
from dejavu.core._secrets.credentials import names_password, reads_password
from dejavu.core._secrets.shapes import looks_chosen, secrets_in_text
from dejavu.core._secrets.typed import TypedCommand, TypedLine, Word
from dejavu.core._shell.grammar import Budget
from dejavu.core._shell.masks import MASK
from dejavu.core._shell.steps import usage_in

_MAX_DEPTH = 3
_SHORT_LENGTH = 500
_LONGEST_PIPELINE = 4
_ORDINARY_WORD = regex(r"-{0,2}[a-z]*+|<[a-z]++>")


def values_of(line: str) -> tuple[Value, ...]:
    """Their places are in the line's UTF-8. The line has no control characters."""
    return _values_of_short(line) if len(line) <= _SHORT_LENGTH else _values_of_long(line)


def _values(line: str) -> tuple[Value, ...]:
    return tuple(_Search(Budget(), 0).line(line))


# A call asks about its command several times, and an upgrade about each pattern of a store.
_values_of_short = cached(4096)(_values)
_values_of_long = cached(4)(_values)


class _Search:
    def __init__(self, budget: Budget, depth: int) -> None:
        self._budget = budget
        self._depth = depth

    def line(self, text: str) -> Iterator[Value]:
        source = text.encode()
        line = TypedLine(source, self._budget)
        words = [*line.loose_words, *line.comments]
        for command in line.commands:
            yield from self._command(command)
            words += (*command.assignments, *command.words, *command.inputs)
        for word in line.loose_words:
            yield from unknown(word, word.text)
        for word in words:
            # The commands of a substitution are searched in their turn.
            is_substitution = word.expands and ("$(" in word.text or "`" in word.text)
            if not (is_substitution or _ORDINARY_WORD.fullmatch(word.text)):
                yield from (Value(word, found, "secret") for found in secrets_in_text(word.text))
        yield from (Value(word, word.text, "secret") for word in line.too_deep)
        if unread := source[line.read_up_to :].decode(errors="ignore"):
            yield Value(Word(unread, line.read_up_to, len(source)), unread, "unknown")

    def _command(self, command: TypedCommand) -> Iterator[Value]:
        if not command.words:
            for word in command.assignments:
                yield from assignment(word, trusted=False)
            return
        if len(command.words) == 1 and command.words[0].text.isalpha() and not (command.assignments or command.inputs):
            return
        usage = usage_in(_texts(command))
        wrapper_count = len(usage.written) - len(usage.words)
        is_check = usage.doing.reports and takes_no_passwords(usage)
        for word in (*command.assignments, *command.words[: wrapper_count + 1]):
            if "=" in word.text:
                yield from assignment(word, trusted=is_check)
            elif looks_chosen(word.text):
                yield from likely_name(word, word.text)
        arguments = command.words[wrapper_count + 1 :]
        if usage.has("prints"):
            yield from self._printed(command, arguments)
        elif not usage.program and usage.words[1:2] == ("=",):
            yield from self._powershell_assignment(usage.words[0], arguments[1:])
        else:
            yield from self._arguments(usage, arguments)
        for word in command.inputs:
            yield from self._input(command, usage, word)

    def _arguments(self, usage: Usage, arguments: list[Word]) -> Iterator[Value]:
        if inline := usage.inline:
            code = arguments[inline.start - 1 : inline.end - 1]
            arguments = arguments[: inline.start - 1] + arguments[inline.end - 1 :]
            if len(code) > 2:
                # `cmd /c` takes the rest of the line.
                yield from self._command(TypedCommand(code[1:]))
            else:
                yield from self._code(usage, code[-1], inline.code)
        for value in Arguments(usage, arguments).values():
            yield value
            if value.sort == "unknown" and (" -" in value.text or "|" in value.text):
                # It may be a command for another machine.
                yield from (inner for inner in self._inside(value.word, value.text) if inner.sort == "secret")

    def _code(self, usage: Usage, word: Word, code: str) -> Iterator[Value]:
        if usage.has("runs-commands") and self._depth < _MAX_DEPTH:
            yield from self._inside(word, code)
        elif code.strip() and not MASK.fullmatch(code.strip()):
            yield Value(word, code.strip(), "code")

    def _inside(self, word: Word, text: str) -> Iterator[Value]:
        if self._depth < _MAX_DEPTH and self._budget.allows_more():
            for value in _Search(self._budget, self._depth + 1).line(text):
                yield value._replace(word=word)
        else:
            yield Value(word, text, "unknown")

    def _input(self, command: TypedCommand, usage: Usage, word: Word) -> Iterator[Value]:
        if _feeds_password(command):
            yield from secret(word, word.text.strip())
        elif not word.expands:
            yield from self._code(usage, word, word.text)

    def _printed(self, command: TypedCommand, arguments: list[Word]) -> Iterator[Value]:
        if not command.captured:
            yield from (value for word in arguments if " " not in word.text for value in likely_name(word, word.text))
            return
        is_password = command.reader is not None and _feeds_password(command.reader)
        for word in arguments:
            is_format = word.text.startswith("%") and word is not arguments[-1]
            if not (is_format or word.text in ("-n", "-e", "-ne", "-en")):
                yield from secret(word, word.text) if is_password else unknown(word, word.text)

    def _powershell_assignment(self, name: str, words: list[Word]) -> Iterator[Value]:
        for word in words:
            yield from secret(word, word.text) if names_password(name) else unknown(word, word.text)


def _texts(command: TypedCommand) -> tuple[str, ...]:
    return tuple(word.text for word in command.words)


def _feeds_password(first: TypedCommand) -> bool:
    """Whether what this command reads ends up as a password, here or further down the pipeline."""
    command: TypedCommand | None = first
    for _ in range(_LONGEST_PIPELINE):
        if command is None or not command.words:
            break
        usage = usage_in(_texts(command))
        is_filter = usage.has("filter") and usage.written == usage.words
        if not is_filter:
            return reads_password(usage.written)
        command = command.reader
    return False
