"""What a command's words alone say about it: the program that really runs, and what that does."""

import re
from typing import NamedTuple

from msgspec import Struct

from dejavu.core._catalogue.amendments import amended
from dejavu.core._catalogue.arguments import Arguments, may_be_task, sort_arguments
from dejavu.core._catalogue.catalogue import UNKNOWN, cached, entry_for
from dejavu.core._catalogue.effects import doing_elsewhere, doing_of, doing_of_code, flagged, raised
from dejavu.core._catalogue.names import PLAIN_NAME, family, program_name
from dejavu.core._catalogue.schema import Doing, Effect, Entry, Job, Trait, worst
from dejavu.core._catalogue.vocabulary import VOCABULARY
from dejavu.core._regex import regex

_MOST_WRAPPERS = 8
_SHORT_SPELLING = {"--eval": "-e", "--print": "-p", "--command": "-c", "-command": "-c"}
_ASSIGNMENT = regex(r"[A-Za-z_]\w*+\+?=|\$[\w:]++ ?=")


class Wrapper(NamedTuple):
    """A program whose job is to start the next one."""

    start: int
    end: int
    """`written[start:end]` are its words."""
    entry: Entry
    flags: frozenset[str]


class Inline(NamedTuple):
    """The program that a one-liner gives to its interpreter."""

    option: str
    code: str
    start: int
    end: int
    """`words[start:end]` are the option and the code."""


class Usage(Struct, frozen=True):
    written: tuple[str, ...]
    words: tuple[str, ...]
    """`written` without its wrappers."""
    program: str = ""
    tool: str = ""
    """The program as the catalogue looks it up: `python` for `Python3.12`."""
    wrappers: tuple[Wrapper, ...] = ()
    known: Entry = UNKNOWN
    """The program's own entry."""
    given: Arguments = Arguments(UNKNOWN)
    """For `python manage.py test`, those of the script."""
    subcommand: tuple[str, ...] = ()
    inline: Inline | None = None
    script: str = ""
    """The file that an interpreter is told to run."""
    elsewhere: "Usage | None" = None
    """The command that it runs in another place, such as a container."""
    doing: Doing = Doing()

    @property
    def entry(self) -> Entry:
        """That of its subcommand, or else of the program."""
        return self.given.entry

    @property
    def effect(self) -> Effect:
        return self.doing.effect

    @property
    def job(self) -> Job | None:
        return self.doing.job

    @property
    def file_run(self) -> str:
        """`script`, or one with no ending, as in `python bin/test`."""
        is_interpreter = self.known.scripts and not (self.inline or self.subcommand or "--test" in self.given.flags)
        return self.script or next((word for word in self.given.operands[:1] if is_interpreter and "/" in word), "")

    @property
    def language(self) -> str:
        return self.known.language or VOCABULARY.table("endings").get(self.program.rpartition(".")[2], "")

    @property
    def proper_words(self) -> tuple[str, ...]:
        """The program and its subcommand, however they were spelled: `npm install` for `npm i`."""
        is_of_script = self.script and not self.subcommand
        return (*(self.known.names or (self.tool,)), *(() if is_of_script else self.given.proper))

    @property
    def general(self) -> bool:
        """Whether the program has many uses, and so is told apart by what it is given."""
        known = self.known
        return bool(known.has_subcommands or known.effect or known.job or known.code_flag)

    @property
    def writes(self) -> tuple[str, ...]:
        """The operands that it writes."""
        operands = tuple(filter(None, self.given.operands)) if self.effect in ("changes", "destroys") else ()
        if self.entry.writes == "after-first" and not self.given.flags.isdisjoint(self.entry.takes_text):
            # A flag gave what the first operand would have: `sed -e SCRIPT`.
            return operands
        parts = {"every": operands, "first": operands[:1], "last": operands[-1:], "after-first": operands[1:]}
        return parts.get(self.entry.writes or "", ())

    def has(self, trait: Trait) -> bool:
        return trait in self.entry.traits or trait in self.known.traits

    def is_wrapped_by(self, *traits: Trait) -> bool:
        return any(not wrapper.entry.traits.isdisjoint(traits) for wrapper in self.wrappers)


def usage_of(written: tuple[str, ...]) -> Usage:
    return _usage_of_short(written) if len(written) < 50 and sum(map(len, written)) < 500 else _usage(written)


class _Command(NamedTuple):
    """Words that start with a program, sorted by its entry."""

    words: tuple[str, ...]
    known: Entry
    given: Arguments
    inline: Inline | None


def _usage(written: tuple[str, ...], depth: int = 0) -> Usage:
    wrappers: list[Wrapper] = []
    start = 0
    while not _ASSIGNMENT.match(" ".join(written[start : start + 2])):
        command = _command(written[start:], wrappers[-1].entry if wrappers else UNKNOWN)
        given = command.given
        if (
            command.inline
            or given.wrapped is None
            or given.entry.wraps == "elsewhere"
            or len(wrappers) == _MOST_WRAPPERS
        ):
            return _of_command(written, tuple(wrappers), command, depth)
        wrappers.append(Wrapper(start, start + 1 + given.wrapped, given.entry, given.flags))
        start = wrappers[-1].end
    return Usage(written, written[start:], doing=Doing("reads"))


_usage_of_short = cached(512)(_usage)


def _command(words: tuple[str, ...], launcher: Entry) -> _Command:
    known = _entry_of(words[0], launcher)
    inline = _inline_program(known, words)
    given = sort_arguments(known, words[1 : inline.start] + words[inline.end :] if inline else words[1:])
    if known is UNKNOWN and words[1:] and PLAIN_NAME.fullmatch(words[1]):
        given = given._replace(subcommand=words[1:2], proper=words[1:2], is_listed=False)
    return _Command(words, known, given, inline)


def _entry_of(word: str, launcher: Entry) -> Entry:
    """The project's `bin/test` is not the shell's `test`, and nor is that of `pdm run test`."""
    entry = entry_for(family(program_name(word)))
    if not entry.is_system_tool or entry.effect == "destroys":
        return entry
    is_own_file = "/" in word and not word.startswith(("/", "~", "$"))
    is_elsewhere = "/" in word and not word.startswith(("/usr/bin/", "/bin/"))
    return UNKNOWN if is_own_file or ((is_elsewhere or launcher.language) and may_be_task(entry)) else entry


def _of_command(written: tuple[str, ...], wrappers: tuple[Wrapper, ...], command: _Command, depth: int) -> Usage:
    words, known, given, inline = command
    program, subcommand = program_name(words[0]), () if inline else given.subcommand
    script = given.operands[0] if known.scripts and given.operands and not (inline or subcommand) else ""
    elsewhere = None
    if inline:
        doing = doing_of_code(given, words[1:])
    elif given.wrapped is not None and depth < _MOST_WRAPPERS:
        elsewhere = _usage(words[1 + given.wrapped :], depth + 1)
        doing = doing_elsewhere(given, elsewhere.doing)
    elif script and "framework-script" in (framework := entry_for(program_name(script))).traits:
        given = sort_arguments(framework, words[words.index(script) + 1 :])
        doing = doing_of(given)
    else:
        is_own_file = known is UNKNOWN and ("/" in words[0] or "." in program)
        doing = doing_of(_with_input(given, wrappers), program if is_own_file else program_name(script))
        script = script if script.endswith(known.scripts) else ""
    if of_wrappers := [effect for wrapper in wrappers for effect in flagged(wrapper.entry, wrapper.flags)]:
        doing = raised(doing, worst(of_wrappers))
    tool = family(program)
    given, doing = amended((tool, *known.names[:1], program_name(script)), given, doing)
    return Usage(written, words, program, tool, wrappers, known, given, subcommand, inline, script, elsewhere, doing)


def _with_input(given: Arguments, wrappers: tuple[Wrapper, ...]) -> Arguments:
    """`xargs` adds operands, so that `xargs git branch` is not the bare `git branch`."""
    is_fed = any("takes-input" in wrapper.entry.traits for wrapper in wrappers)
    return given._replace(operands=(*given.operands, "?", "?")) if is_fed else given


def _inline_program(entry: Entry, words: tuple[str, ...]) -> Inline | None:
    if not entry.code_flag:
        return None
    for index, word in enumerate(words[1:], 1):
        if match := re.fullmatch(entry.code_flag, word, re.DOTALL):
            option = _SHORT_SPELLING.get(match["option"].lower(), match["option"])
            if match["code"]:
                return Inline(option, match["code"], index, index + 1)
            end = len(words) if "windows-shell" in entry.traits else index + 2
            return Inline(option, " ".join(words[index + 1 : end]), index, end)
        is_own = (word.startswith("-") and word not in entry.wraps_after) or words[index - 1] in entry.value_flags
        if entry.scripts and not is_own and "windows-shell" not in entry.traits:
            break
    return None
