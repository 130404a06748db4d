"""A step as the programs that it starts, each with its own flags and operands."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from dejavu.core._catalogue import entry_for, family, program_name
from dejavu.core._catalogue.names import PLAIN_NAME
from dejavu.core._regex import regex
from dejavu.core._shell import Step
from dejavu.core._shell.steps import usage_in
from dejavu.core._shell.tables import names, options
from dejavu.core._shell.words import Quoted

# The value of these is prose or a pattern, whatever it looks like.
_TEXT_OPTIONS = options({
    "git|hg|svn|jj": "-m --message --grep",
    "gh|glab": "-b --body -t --title --description --notes",
    "grep|egrep|fgrep|rg|sed": "-e --regexp --expression",
})  # fmt: skip
# Short options that are often typed together with their value, as in `-XPOST`.
_VALUE_OPTIONS = options({
    "curl": "-X -H -d -o -u",
    "mysql|mysqldump": "-u -p -h",
})  # fmt: skip
# To these, `-name` is one option and not four.
_NO_CLUSTERS = names("""
    find go java javac terraform tofu gcc g++ cc clang ffmpeg openssl xcodebuild pwsh powershell mvn mvnw dotnet
""")
_CLUSTER = regex(r"-([A-Za-z]+)")
_MOST_LETTERS = 6
_PACKAGE_VERSION = regex(r"(?<=\w)@[\w.^~-]+\Z")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    index: int
    """Among the step's written words."""
    follows_flag: bool = False
    """Whether it may be the value of the flag before it."""
    is_value: bool = False
    """Whether it is known to be."""

    @property
    def may_precede_subcommand(self) -> bool:
        return self.is_value or (self.follows_flag and not PLAIN_NAME.fullmatch(self.text))


@dataclass(frozen=True, slots=True)
class Command:
    """One program with its own words. `sudo -E npm i` is two: `sudo -E` and `npm i`."""

    program: Word
    flags: tuple[Word, ...]
    operands: tuple[Word, ...]

    @property
    def name(self) -> str:
        return name_of(self.program.text)

    @property
    def tool(self) -> str:
        return family(self.name)

    def letters_of(self, flag: str) -> str:
        """The one-letter options in a word: `rf` for `-rf`, and `i` for `-i.bak`."""
        cluster = _CLUSTER.match(flag)
        if not cluster or self.tool in _NO_CLUSTERS:
            return ""
        for position, letter in enumerate(cluster[1][:_MOST_LETTERS], 1):
            if _takes_text(self.tool, f"-{letter}") or _takes_value(self.tool, f"-{letter}"):
                return cluster[1][:position]
        return cluster[1] if len(cluster[1]) <= _MOST_LETTERS else ""


@dataclass(frozen=True, slots=True)
class StepWords:
    """A step's words, sorted once for all the rules that are held against it."""

    settings: tuple[str, ...]
    """What stands before its program: assignments and wrappers."""
    commands: tuple[Command, ...]

    @classmethod
    def of(cls, step: Step) -> "StepWords":
        if not step.program:
            return cls(step.assignments, ())
        commands = commands_of(step.written)
        return cls((*step.assignments, *step.written[: commands[-1].program.index]), tuple(commands))


def name_of(program: str) -> str:
    """`npm` for `/usr/bin/npm`, `NPM.cmd` and `npm@10`."""
    return _PACKAGE_VERSION.sub("", program_name(program)).lower()


def commands_of(written: tuple[str, ...]) -> list[Command]:
    """From the outermost wrapper to the program, and on to the script that an interpreter runs."""
    usage = usage_in(written)
    starts = [*(wrapper.start for wrapper in usage.wrappers), len(written) - len(usage.words)]
    if script := usage.script:
        starts.append(written.index(script, starts[-1] + 1))
    return [_command(written, start, end) for start, end in pairwise([*starts, len(written)])]


def _command(written: tuple[str, ...], start: int, end: int) -> Command:
    flags, operands = [], []
    for word, is_flag in _sorted_words(written, start, end):
        if is_flag:
            flags.append(word)
        else:
            operands.append(word)
    return Command(Word(written[start], start), tuple(flags), tuple(operands))


def _sorted_words(written: tuple[str, ...], start: int, end: int) -> Iterator[tuple[Word, bool]]:
    """Each argument that is not mere text, and whether it is a flag."""
    tool = family(name_of(written[start]))
    open_flag, flags_ended = "", False
    for index in range(start + 1, end):
        text, before = written[index], open_flag
        open_flag = ""
        is_quoted_value = bool(before) and isinstance(text, Quoted) and text.startswith("-")
        if is_quoted_value or _takes_text(tool, before):
            continue
        if flags_ended or not text.startswith("-") or text == "-":
            yield Word(text, index, bool(before), _takes_value(tool, before)), False
            continue
        yield Word(text, index), True
        flags_ended = text == "--"
        if not flags_ended and "=" not in text:
            open_flag = text


def _takes_text(tool: str, flag: str) -> bool:
    """Whether the next word is text: after `-m` and `-am`, but not after `-mform`, which has its own."""
    text_options = _TEXT_OPTIONS.get(tool, ())
    if _CLUSTER.fullmatch(flag):
        *others, last = (f"-{letter}" in text_options for letter in flag[1:])
        return last and not any(others)
    return flag in text_options


def _takes_value(tool: str, flag: str) -> bool:
    entry = entry_for(tool)
    entries = (entry, *(each for each in entry.subcommands.values() if each.wraps == "environment"))
    return any(flag in each.value_flags for each in entries) or flag in _VALUE_OPTIONS.get(tool, ())
