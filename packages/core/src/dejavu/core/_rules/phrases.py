"""The words of a `when` or a `use`, and where a step has them."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dejavu.core._catalogue import cached, entry_for, usage_of
from dejavu.core._regex import regex
from dejavu.core._rules.globs import fits
from dejavu.core._rules.words import Command, StepWords, Word, commands_of
from dejavu.core._shell import parse
from dejavu.core._shell.tables import names

_LONGEST_CLUSTER = 4
_KEYWORDS = names("""
    if then else elif fi for while until do done case esac select function in coproc
    declare export local readonly typeset unset
""")
_PLAIN_WORDS = regex(r"[a-z][a-z0-9._/-]*+(?: (?:--?)?[a-z0-9][A-Za-z0-9._/:-]*+)*+")


@dataclass(frozen=True, slots=True)
class Phrase:
    """One simple command, as a rule names it."""

    assignments: tuple[str, ...]
    written: tuple[str, ...]
    typed: tuple[str, ...]
    """The assignments and the words, with their quotes."""
    commands: tuple[Command, ...]


@dataclass(frozen=True, slots=True)
class Found:
    """A word of a step that answers to a word of a phrase."""

    wanted: int
    """The index in the phrase."""
    word: Word
    letters: str = ""
    """Those that were asked for, if the word is a cluster such as `-rf`."""
    has_value: bool = False
    """Whether the word also holds a value that the phrase does not name."""


# Room for the `when` and the `use` of every rule in a full file.
@cached(2048)
def phrase_of(text: str) -> Phrase | None:
    """None unless the text is a program and its arguments, with no operator or redirection."""
    # Most rules need no parser, which for a thousand of them would hold up the first call.
    words = tuple(text.split())
    if _PLAIN_WORDS.fullmatch(text) and words[0] not in _KEYWORDS and not (usage := usage_of(words)).inline:
        return Phrase((), usage.written, words, tuple(commands_of(usage.written))) if usage.program else None
    return _parsed_phrase(text)


def _parsed_phrase(text: str) -> Phrase | None:
    script = parse(text)
    if not script.parsed or len(script.steps) != 1 or not script.steps[0].program:
        return None
    step, data = script.steps[0], text.encode()
    typed = tuple(data[start:end].decode() for start, end in (*step.assignment_spans, *step.spans))
    if " ".join(typed).split() != text.split():
        return None
    return Phrase(step.assignments, step.written, typed, tuple(commands_of(step.written)))


def find_phrase(phrase: Phrase, step: StepWords) -> list[Found] | None:
    """The step's words that make up the phrase, or None if it does not have them all."""
    if not all(any(fits(wanted, each) for each in step.settings) for wanted in phrase.assignments):
        return None
    found: list[Found] = []
    remaining = iter(step.commands)
    for wanted in phrase.commands:
        words = next(filter(None, (_find_command(wanted, command) for command in remaining)), None)
        if words is None:
            return None
        found += words
    return found


def has_word(step: StepWords, wanted: str) -> bool:
    """Whether a flag or another word stands anywhere in the step."""
    for command in step.commands:
        words = (command.program, *command.operands, *command.flags)
        if any(fits(wanted, word.text) for word in words):
            return True
        if wanted.startswith("-") and _find_flag(Word(wanted, 0), command):
            return True
    return any(fits(wanted, setting) for setting in step.settings)


def _find_command(wanted: Command, command: Command) -> list[Found] | None:
    if not _is_program(wanted, command):
        return None
    found = [Found(wanted.program.index, command.program)]
    for flag in wanted.flags:
        if not (flags := _find_flag(flag, command)):
            return None
        found += flags
    operands = _find_operands(wanted, command, found)
    return None if operands is None else found + operands


def _is_program(wanted: Command, command: Command) -> bool:
    path = posixpath.normpath(wanted.program.text)
    if "/" in path and not fits(f"*/{path.lstrip('/')}", f"/{posixpath.normpath(command.program.text)}"):
        return False
    return fits(wanted.name, command.name)


def _find_flag(wanted: Word, command: Command) -> list[Found]:
    name, equals, value = wanted.text.partition("=")
    for flag in command.flags:
        if fits(wanted.text, flag.text):
            return [Found(wanted.index, flag)]
        if not equals and flag.text.startswith(f"{name}="):
            return [Found(wanted.index, flag, has_value=True)]
        if equals and flag.text == name:
            for operand in command.operands:
                if operand.index == flag.index + 1 and fits(value, operand.text):
                    return [Found(wanted.index, flag), Found(wanted.index, operand)]
    return _find_letters(wanted, command)


def _find_letters(wanted: Word, command: Command) -> list[Found]:
    """`-rf` is also `-fr`, `-r -f` and part of `-rfv`."""
    letters = command.letters_of(wanted.text)
    if wanted.text != f"-{letters}" or len(letters) > _LONGEST_CLUSTER:
        return []
    found, missing = [], set(letters)
    for flag in command.flags:
        present = command.letters_of(flag.text)
        if shared := missing.intersection(present):
            missing -= shared
            found.append(Found(wanted.index, flag, "".join(shared), has_value=flag.text != f"-{present}"))
    return [] if missing else found


def _find_operands(wanted: Command, command: Command, flags: list[Found]) -> list[Found] | None:
    """The subcommands have to come first. The other operands follow in their order, with anything between."""
    found = []
    subcommands = _count_subcommands(wanted)
    remaining = iter(command.operands)
    for operand in wanted.operands:
        if value := _find_value(operand, wanted, command, flags):
            found.append(value)
            continue
        is_subcommand = subcommands > 0 and not operand.is_value
        if is_subcommand:
            subcommands -= 1
        if not (word := _next_operand(operand.text, remaining, is_subcommand)):
            return None
        found.append(Found(operand.index, word))
    return found


def _find_value(operand: Word, wanted: Command, command: Command, flags: list[Found]) -> Found | None:
    """`-X DELETE` is also `-XDELETE` and `-X=DELETE`, and may stand anywhere."""
    if not operand.follows_flag:
        return None
    name = next(flag.text for flag in wanted.flags if flag.index == operand.index - 1)
    for flag in command.flags:
        if fits(f"{name}={operand.text}", flag.text) or (len(name) == 2 and flag.text == name + operand.text):
            return Found(operand.index, flag)
    places = {each.word.index + 1 for each in flags if each.wanted == operand.index - 1}
    values = (word for word in command.operands if word.index in places and word.is_value)
    return next((Found(operand.index, word) for word in values if fits(operand.text, word.text)), None)


def _next_operand(wanted: str, remaining: Iterator[Word], is_subcommand: bool) -> Word | None:
    for word in remaining:
        if is_subcommand and word.is_value:
            continue
        if fits(wanted, word.text):
            return word
        if is_subcommand and not (word.may_precede_subcommand or word.text.startswith("+") or "=" in word.text):
            break
    return None


def _count_subcommands(wanted: Command) -> int:
    if "several-tasks" in entry_for(wanted.tool).traits:
        # `make build deploy` runs both.
        return 0
    words: Sequence[Word] = sorted((wanted.program, *wanted.flags, *wanted.operands), key=lambda word: word.index)
    return len(usage_of(tuple(word.text.replace("*", "x") for word in words)).subcommand)
