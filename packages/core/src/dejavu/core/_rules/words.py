"""One program's words as flags and operands, each with its place in the step and all that it may be called."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace

from dejavu.core._catalogue import Entry, entry_for, family, program_name
from dejavu.core._catalogue.catalogue import ANY_PROGRAM, UNKNOWN
from dejavu.core._catalogue.names import PLAIN_NAME
from dejavu.core._regex import regex

_CLUSTER = regex(r"-([A-Za-z]+)")
_MOST_LETTERS = 6
_SHORTEST_ABBREVIATION = len("--ab")
_TASK_NAME = regex(r":?[A-Za-z*][\w:*-]*")
_PACKAGE = regex(r"(@?[\w./-]+?)(?:\[.*])?(?:[@=<>~!].*)?")
_HOME = regex(r"\A\$(?:HOME\b|\{HOME})")
_PROSE = regex(r"-+[\w-]*\s")


@dataclass(frozen=True, slots=True)
class Word:
    """A program, a subcommand, an operand or the value of a flag."""

    text: str
    index: int
    """Among the step's written words."""
    name: str = ""
    """How the catalogue spells it: `install` for the `i` of `npm i`."""
    parts: tuple[str, ...] = ()
    """What it names beside other things: `main` in `HEAD:main`."""
    is_subcommand: bool = False
    may_be_value: bool = False
    is_value: bool = False
    is_text: bool = False
    """Whether it is prose, a pattern or code, whatever it looks like."""
    is_implied: bool = False
    """Whether it was not typed, as the `run` of `npm test` was not. `index` is then that of what implies it."""


@dataclass(frozen=True, slots=True)
class Flag:
    """One flag. `-rf` gives three: itself, `-r` and `-f`."""

    typed: str
    index: int
    names: frozenset[str]
    """What it stands for: `--delete` and `--force` for the `-D` of `git branch`."""
    attached: str | None = None
    """The value in its own word."""
    takes_next: bool = False
    is_letter: bool = False
    """Whether it is one of a cluster."""
    is_implied: bool = False


@dataclass(frozen=True, slots=True)
class Command:
    """One program with its own words. `sudo -E npm i` is two: `sudo -E` and `npm i`."""

    program: Word
    entry: Entry
    """That of its last listed subcommand, or else of the program."""
    flags: tuple[Flag, ...]
    words: tuple[Word, ...]

    @property
    def operands(self) -> list[Word]:
        return [word for word in self.words if not (word.is_subcommand or word.is_value)]

    @property
    def subcommand(self) -> tuple[str, ...]:
        return tuple(word.name for word in self.words if word.is_subcommand)

    def value_of(self, flag: Flag) -> Word | None:
        """The word that is the flag's value, or may be."""
        if flag.attached is not None:
            return Word(flag.attached, flag.index, flag.attached, is_text=True)
        at = bisect_left(self.words, flag.index + 1, key=lambda word: word.index)
        return next(
            (word for word in self.words[at : at + 1] if word.index == flag.index + 1 and word.may_be_value), None
        )


def command_of(written: tuple[str, ...], start: int, end: int, code: Container[int], *, literal: bool) -> Command:
    """The command in `written[start:end]`. `code` has the places of inline code. If `literal`, spellings stay apart."""
    typed = program_name(written[start])
    entry = entry_for(family(typed))
    name, *implied = (typed.lower(),) if literal else entry.names or (family(typed),)
    sorter = _Sorter(entry, literal, [_implied(word, start) for word in implied])
    for index in range(start + 1, end):
        sorter.take(written[index], index, is_code=index in code)
    return Command(Word(written[start], start, name), sorter.entry, tuple(sorter.flags), tuple(sorter.words))


def synonym_of(command: Command, *, bare_too: bool) -> Command | None:
    """The same command in the words that the catalogue says it `means`: `docker rm` for `docker container rm`."""
    typed = [word.name for word in command.words if not word.is_value]
    flags = {name for flag in command.flags for name in flag.names}
    for key, meaning in command.entry.means.items():
        named = [word for word in key.split() if word[0] not in "-."]
        fits = typed == named if key.endswith(".") else typed[: len(named)] == named
        if fits and (bare_too or not key.endswith(".")) and flags.issuperset(re.findall(r"(?<!\S)-\S+", key)):
            taken = [word for word in command.words if not word.is_value][: len(named)]
            words = [_implied(word, command.program.index) for word in meaning.split()]
            kept = tuple(flag for flag in command.flags if flag.names.isdisjoint(key.split()))
            return replace(command, flags=kept, words=(*words, *(word for word in command.words if word not in taken)))
    return None


def _implied(name: str, index: int) -> Word:
    return Word(name, index, name, is_subcommand=True, is_implied=True)


class _Sorter:
    """Takes a program's arguments from left to right, since a subcommand changes what the later flags mean."""

    def __init__(self, entry: Entry, literal: bool, words: list[Word]) -> None:
        self.entry = entry
        self.words = words
        self.flags: list[Flag] = []
        self._literal = literal
        self._wants_subcommand = entry.has_subcommands or entry is UNKNOWN
        self._flags_ended = False
        self._open: Flag | None = None

    def take(self, text: str, index: int, *, is_code: bool) -> None:
        before, self._open = self._open, None
        if is_code or (before and (before.takes_next or _PROSE.match(text))):
            is_text = is_code or not before or not before.takes_next or self._takes_text(before)
            self.words.append(Word(text, index, text, may_be_value=True, is_value=True, is_text=is_text))
        elif not self._flags_ended and ((text.startswith("-") and text != "-") or text in self.entry.value_flags):
            self.flags += self._flags_in(text, index)
            self._flags_ended = text == "--"
            if not self._flags_ended and self.flags[-1].attached is None:
                self._open = self.flags[-1]
        elif not (self._wants_subcommand and self._take_subcommand(text, index, before)):
            self._take_operand(text, index, may_be_value=before is not None)

    def _takes_text(self, flag: Flag) -> bool:
        return not {flag.typed, *flag.names}.isdisjoint(self.entry.takes_text | entry_for(ANY_PROGRAM).takes_text)

    def _take_subcommand(self, text: str, index: int, before: Flag | None) -> bool:
        entry = self.entry
        listed = entry.subcommand(text) if _TASK_NAME.fullmatch(text) else None
        if not listed:
            is_name = (PLAIN_NAME if entry is UNKNOWN else _TASK_NAME).fullmatch(text.replace("*", "x"))
            if (before and not (entry.runs and is_name) and before.typed not in entry.leading_flags) or (
                text.startswith("+") or "=" in text
            ):
                # It may be the value of a flag that the catalogue does not know, with the subcommand yet to come.
                self.words.append(Word(text, index, text, may_be_value=True))
                return True
            if not is_name:
                self._wants_subcommand = False
                return False
        name = listed.names[0] if listed and "*" not in listed.names[0] and not self._literal else text
        is_script = listed.runs == "own-script" if listed else bool(entry.runs)
        if is_script and not self._literal and (run := entry.subcommand("run")) and run.runs:
            self.words.append(_implied("run", index))
        # Gradle names a task of a subproject `:app:publish`.
        parts = (text.rpartition(":")[2],) if text.startswith(":") else ()
        self.words.append(Word(text, index, name, parts, is_subcommand="several-tasks" not in entry.traits))
        self.entry = listed or entry
        self._wants_subcommand = bool(listed and listed.has_subcommands)
        return True

    def _take_operand(self, text: str, index: int, *, may_be_value: bool) -> None:
        name, parts = text, []
        if not self._literal:
            name = self.entry.long_names.get(text) or (posixpath.normpath(text) if "/" in text else text)
            name = _HOME.sub("~", name)
            if self.entry.effect == "destroys" and name.endswith("/*"):
                parts.append(name.removesuffix("/*") or "/")
            elif "takes-refspecs" in self.entry.traits:
                parts.append(text.removeprefix("+").rpartition(":")[2].removeprefix("refs/heads/"))
                if implied := {"+": "--force", ":": "--delete"}.get(text[:1]):
                    self.flags.append(Flag(implied, index, frozenset({implied}), is_implied=True))
            elif self.entry.effect == "installs" and (package := _PACKAGE.fullmatch(text)):
                parts.append(package[1])
            elif "/" in text and (kind := text.partition("/")[0]) in self.entry.spellings | self.entry.long_names:
                parts += [self.entry.long_names.get(kind, kind), text.partition("/")[2]]
        self.words.append(Word(text, index, name, tuple(parts), may_be_value=may_be_value))

    def _flags_in(self, text: str, index: int) -> Iterator[Flag]:
        typed, equals, value = (text, "", "") if text in self.entry.long_names else text.partition("=")
        whole = self._flag(typed, index, value if equals else None)
        cluster = _CLUSTER.match(text)
        is_one = len(typed) == len("-x") or typed in self.entry.long_names or typed in self.entry.value_flags
        if not cluster or is_one or "single-dash" in self.entry.traits:
            yield whole
            return
        letters = []
        for end, letter in enumerate(cluster[1], 2):
            flag = replace(self._flag(f"-{letter}", index, None), is_letter=True)
            is_last = flag.takes_next or flag.typed in self.entry.takes_attached or end == cluster.end()
            letters.append(replace(flag, attached=text[end:], takes_next=False) if is_last and text[end:] else flag)
            if is_last:
                break
        yield whole
        yield from letters if len(letters) <= _MOST_LETTERS else ()

    def _flag(self, typed: str, index: int, attached: str | None) -> Flag:
        entry, name = self.entry, typed
        if "single-dash" in entry.traits and len(typed) > len("-x") and not self._literal:
            # Go's programs take two dashes as well, and PowerShell's any letter case.
            name = f"-{typed.lstrip('-').lower()}"
        names = {proper for proper, spellings in entry.spellings.items() if name in spellings}
        is_unknown = not names and name not in entry.spellings and name.startswith("-")
        if is_unknown and "abbreviates" in entry.traits and len(name) >= _SHORTEST_ABBREVIATION:
            longer = {proper for proper in entry.spellings if proper.startswith(name)}
            names = longer if len(longer) == 1 else names
        takes_value = not {typed, name, *names}.isdisjoint(entry.value_flags)
        meant = frozenset(names if names and not self._literal else {name})
        return Flag(typed, index, meant, attached, takes_next=takes_value and attached is None)
