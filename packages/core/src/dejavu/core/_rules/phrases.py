"""The words of a `when` or a `use`, and where a step has them."""

import posixpath
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from dejavu.core._catalogue import cached, program_name, usage_of
from dejavu.core._regex import regex
from dejavu.core._rules.globs import fits, fits_text
from dejavu.core._rules.steps import StepWords, commands_of
from dejavu.core._rules.words import Command, Flag, Word, synonym_of
from dejavu.core._shell import parse
from dejavu.core._shell.tables import names

_LONGEST_CLUSTER = 4
_KEYWORDS = names("""
    if then else elif fi for while until do done case esac select function in coproc
    declare export local readonly typeset unset
""")
_PLAIN_WORDS = regex(r"[a-z][a-z0-9._/-]*+(?: (?:--?)?[a-z0-9][A-Za-z0-9._/:-]*+)*+")
_VERSION = regex(r"(?<=[a-z])\d[\d.]*\Z")
_VERSION_WITHOUT_A_NUMBER = "3"


@dataclass(frozen=True, slots=True)
class Phrase:
    """One simple command, as a rule names it."""

    assignments: tuple[str, ...]
    written: tuple[str, ...]
    typed: tuple[str, ...]
    """The assignments and the words, with their quotes."""
    commands: tuple[Command, ...]

    def literally(self) -> "Phrase":
        return replace(self, commands=tuple(commands_of(self.written, literal=True)))


@dataclass(frozen=True, slots=True)
class Found:
    """A word of a step that answers to a word of a phrase."""

    wanted: int
    """The index in the phrase."""
    index: int
    """The index in the step."""
    flag: Flag | None = None
    has_value: bool = False
    """Whether the flag has a value that the phrase does not name."""
    is_exact: bool = True
    """False where only one of the two has typed the word, or the step's says more."""


# Room for the `when` and the `use` of every rule in a full file.
@cached(2048)
def phrase_of(text: str) -> Phrase | None:
    """None unless the text is a program and its arguments, with no operator or redirection."""
    # Most rules need no parser, which for a thousand of them would hold up the first call.
    words = tuple(text.split())
    if _PLAIN_WORDS.fullmatch(text) and words[0] not in _KEYWORDS and not usage_of(words).inline:
        return _phrase((), words, words)
    return _parsed_phrase(text)


def _parsed_phrase(text: str) -> Phrase | None:
    script = parse(text)
    if not script.parsed or len(script.steps) != 1 or not script.steps[0].program:
        return None
    step, data = script.steps[0], text.encode()
    typed = tuple(data[start:end].decode() for start, end in (*step.assignment_spans, *step.spans))
    if " ".join(typed).split() != text.split():
        return None
    return _phrase(step.assignments, step.written, typed)


def _phrase(assignments: tuple[str, ...], written: tuple[str, ...], typed: tuple[str, ...]) -> Phrase:
    commands = (synonym_of(command, bare_too=False) or command for command in commands_of(written))
    return Phrase(assignments, written, typed, tuple(commands))


def find_phrase(phrase: Phrase, step: StepWords) -> tuple[Command, list[Found]] | None:
    """The step's command that the phrase ends in and the words that make it up, or None if it lacks one."""
    if not all(any(fits(wanted, each) for each in step.settings) for wanted in phrase.assignments):
        return None
    found: list[Found] = []
    remaining = iter(step.readings)
    for wanted in phrase.commands:
        for command in remaining:
            if _is_program(wanted, command, step) and (words := _find_command(wanted, command, step)):
                found += words
                break
        else:
            return None
    return command, found


def has_word(step: StepWords, wanted: str) -> bool:
    """Whether a flag, in any spelling, or another word stands anywhere in the step."""
    for command in step.commands:
        if fits(wanted, command.program.text) or any(_answers(Word(wanted, 0, wanted), each) for each in command.words):
            return True
        subcommand = (word.text for word in command.words if word.is_subcommand and not word.is_implied)
        asked = commands_of((command.program.text, *subcommand, wanted), literal=step.literal)[-1]
        if wanted.startswith("-") and asked.flags and _find_flags(asked.flags, asked, command):
            return True
    return any(fits(wanted, setting) for setting in step.settings)


def _is_program(wanted: Command, command: Command, step: StepWords) -> bool:
    path = posixpath.normpath(wanted.program.text)
    is_found_anywhere = "framework-script" in wanted.entry.traits and not step.literal
    if "/" in path and not is_found_anywhere and not fits(f"*/{path.lstrip('/')}", f"/{step.path_of(command)}"):
        return False
    asked, typed = (program_name(each.program.text).lower() for each in (wanted, command))
    if "*" in asked:
        return fits(asked, typed) or fits(asked, command.program.name)
    # `pip3` is `pip`, and `python2` is not `python3`.
    wanted_version, version = (match[0] if (match := _VERSION.search(each)) else "" for each in (asked, typed))
    is_version = not wanted_version or f"{version or _VERSION_WITHOUT_A_NUMBER}.".startswith(f"{wanted_version}.")
    return wanted.program.name == command.program.name and (is_version or asked == typed)


def _find_command(wanted: Command, command: Command, step: StepWords) -> list[Found] | None:
    found = [Found(wanted.program.index, command.program.index)]
    for _, flags in groupby(wanted.flags, key=lambda flag: flag.index):
        if (more := _find_flags(tuple(flags), wanted, command)) is None:
            return None
        found += more
    words = _find_words(wanted, command, found, step.step.stdin)
    return None if words is None else found + words


def _find_flags(flags: Sequence[Flag], wanted: Command, command: Command) -> list[Found] | None:
    """For one word of a phrase. `-rf` is also `-fr`, `-r --force` and part of `-rfv`."""
    whole, *letters = flags
    if not letters or len(letters) > _LONGEST_CLUSTER:
        found = _find_flag(whole, wanted, command)
        # Before a word that can only be a path, it changes nothing.
        after = [word.text for word in wanted.words if word.index > whole.index]
        is_needless = whole.typed == "--" and after and all(text.startswith(".") for text in after)
        return found or ([] if is_needless else None)
    each = [_find_flag(letter, wanted, command) for letter in letters]
    return [found for more in each for found in more] if all(each) else _find_flag(whole, wanted, command) or None


def _find_flag(flag: Flag, wanted: Command, command: Command) -> list[Found]:
    value = wanted.value_of(flag) if flag.takes_next or flag.attached is not None else None
    found: list[Found] = []
    for name in flag.names:
        for own in (own for own in command.flags if any(fits(name, each) for each in own.names)):
            given = command.value_of(own)
            is_exact = not own.is_implied and own.names <= flag.names
            if value is None and own.attached != "false":
                has_value = own.attached is not None or own.takes_next
                found.append(Found(flag.index, own.index, own, has_value, is_exact or "*" in name))
                break
            if value and given and fits_text(value.text, given.text):
                found += [Found(flag.index, own.index, own, is_exact=is_exact), Found(value.index, given.index)]
                break
        else:
            return []
    return found


def _find_words(wanted: Command, command: Command, flags: list[Found], stdin: str) -> list[Found] | None:
    """The subcommands have to come first. The other operands follow in their order, with anything between."""
    found = []
    remaining = iter(command.words)
    named = {each.wanted for each in flags if each.flag is None} - {wanted.program.index}
    for word in (word for word in wanted.words if word.index not in named):
        if value := _find_attached_value(word, flags):
            found.append(value)
        elif _is_about_text(word) and (text := _find_text(word, command, stdin)):
            found.append(text)
        elif own := _next_word(word, remaining, command):
            is_exact = own.is_implied == word.is_implied and (fits(word.name, own.name) or fits(word.text, own.text))
            found.append(Found(word.index, own.index, is_exact=is_exact))
        elif not (word.may_be_value and (value := _find_separate_value(word, flags, command))):
            return None
        else:
            found.append(value)
    return found


def _find_attached_value(word: Word, flags: list[Found]) -> Found | None:
    """`--env prod` is also `--env=prod`, even where the catalogue does not know the flag."""
    for position, each in enumerate(flags):
        is_before = word.may_be_value and each.wanted == word.index - 1
        if is_before and each.flag and each.flag.attached is not None and fits(word.text, each.flag.attached):
            flags[position] = replace(each, has_value=False)
            return Found(word.index, each.index)
    return None


def _find_separate_value(word: Word, flags: list[Found], command: Command) -> Found | None:
    """With its flag, it may stand anywhere."""
    values = (command.value_of(each.flag) for each in flags if each.flag and each.wanted == word.index - 1)
    return next((Found(word.index, value.index) for value in values if value and fits(word.text, value.text)), None)


def _is_about_text(word: Word) -> bool:
    return word.is_text or (len(word.text) > len("**") and word.text[0] == word.text[-1] == "*")


def _find_text(word: Word, command: Command, stdin: str) -> Found | None:
    """`*wip*` is looked for in messages, patterns and code too."""
    texts = [(own.text, own.index) for own in command.words if own.is_text or " " in own.text]
    texts += [(flag.attached, flag.index) for flag in command.flags if flag.attached]
    places = (index for text, index in (*texts, (stdin, command.program.index)) if fits_text(word.text, text))
    return next((Found(word.index, index, is_exact=False) for index in places), None)


def _next_word(wanted: Word, remaining: Iterator[Word], command: Command) -> Word | None:
    takes_values = not wanted.is_subcommand and "several-tasks" not in command.entry.traits
    for word in remaining:
        if word.is_value and not takes_values:
            continue
        if _answers(wanted, word) or _adds_packages(wanted, word, command):
            return word
        if wanted.is_subcommand and not (word.may_be_value or (word.is_implied and wanted.name == "*")):
            break
    return None


def _answers(wanted: Word, word: Word) -> bool:
    meanings = (word.name, *word.parts)
    return not word.is_text and (fits(wanted.text, word.text) or any(fits(wanted.name, name) for name in meanings))


def _adds_packages(wanted: Word, word: Word, command: Command) -> bool:
    """`pnpm install zod` is `pnpm add zod`."""
    verbs = command.entry.verbs.get("add", "").split("|")
    return word.is_subcommand and wanted.name == verbs[0] and word.name in verbs and bool(command.operands)
