"""Ties a line of output to the command that caused it. Error text alone proves nothing: it may be a printed log."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from dejavu.core._causes.model import Failure
from dejavu.core._shell import Command

QUOTE = r"[`'\"\u2018\u2019]?"

# Every cause's wording holds one of these, so that the many lines without any cost one search each.
_COMPLAINT = re.compile(
    r"not|n't|no |unknown|unrecogni|unexpected|unsupported|unmatched|undefined|unable|invalid|illegal|missing|bad "
    r"|denied|error|fatal|failed|ignored|expects|extra |unterminated|could|accepts|read-only|required|reserved"
    r"|manage|disabled|must"
)
_MOST_COMPLAINTS = 24
_VIEWERS = re.compile(
    r"(?i)z?cat|bat|head|tail|less|more|type|get-content|gc|[ez]?grep|rg|ag|select-string|findstr|sed|awk|[jy]q|cut|nl"
    r"|sort|strings|diff|journalctl|dmesg|curl|wget"
)
_VIEWING_SUBCOMMANDS = frozenset({"log", "logs", "show", "diff", "blame", "grep", "view", "api", "cat-file"})
_LOG = re.compile(r"\.(?:log|out|output)\b(?![(.])|\bjournalctl\b")
_ALL_PASSED = re.compile(r"(?i)^(?!.*(?:fail|error)).*\b\d+ (?:tests? )?pass(?:ed|ing)\b|^(?:OK|PASS)$|^ok\s")
# What these accept depends on a script of the project.
_PROJECT_RUNNERS = re.compile(r"p?npm|yarn|bun|make|just|task|node|python[\d.]*|(?:ba)?sh|pytest")
_SCRIPT = re.compile(r"\.(?:py|[cm]?[jt]s|sh)$")


@cache
def compiled(wording: str) -> re.Pattern[str]:
    """Compiled when first needed: a hook that is answered in-process would pay for all of them at import."""
    return re.compile(wording)


@lru_cache(maxsize=4)
def complaints(lines: tuple[str, ...]) -> tuple[str, ...]:
    found = [line for line in dict.fromkeys(lines) if _COMPLAINT.search(line.lower())]
    del found[_MOST_COMPLAINTS // 2 : -_MOST_COMPLAINTS // 2]
    return tuple(found)


def matches(failure: Failure, wordings: Sequence[str]) -> Iterator[re.Match[str]]:
    """Each match of a wording in the output, from the top. `match.string` is the line."""
    for line in complaints(failure.lines):
        for wording in wordings:
            if match := compiled(wording).search(line):
                yield match


def commands(failure: Failure) -> tuple[Command, ...]:
    return failure.script.commands if failure.script else ()


def only(candidates: Sequence[Command]) -> Command | None:
    """The first candidate, if all are the same tool. With several tools to choose from, none is blamed."""
    return candidates[0] if len({tool(command) for command in candidates}) == 1 else None


def running(failure: Failure, *programs: str) -> list[Command]:
    return [command for command in commands(failure) if command.program in programs]


def given(failure: Failure, word: str) -> list[Command]:
    """The commands that have `word` as an argument, alone or on either side of `=`."""
    return [
        command
        for command in commands(failure)
        if any(word == argument or word in argument.split("=", 1) for argument in command.written[1:])
    ]


def mentioning(failure: Failure, path: str) -> list[Command]:
    """The commands that name `path`. An error gives it in full where the call had `~`, a variable or a `cd`."""
    name = base_name(path) if is_absolute(path) else shown(path)
    mention = re.compile(rf"(?<![\w.-]){re.escape(name)}(?![\w.-])")
    return [command for command in commands(failure) if name and mention.search(command.source.replace("\\", "/"))]


def shows_file(command: Command) -> bool:
    """Whether it is a plain viewer or filter, whose arguments are paths and patterns."""
    return command.role in ("filter", "inert") or bool(_VIEWERS.fullmatch(command.program))


def speakers(failure: Failure) -> list[Command]:
    """The commands that may be behind an error which names nothing in the call. None, if it may be printed text."""
    main = failure.script.main if failure.script else ()
    if failure.hidden and (any(map(_shows_text, main)) or any(map(_ALL_PASSED.search, failure.lines[-1:]))):
        return []
    return [command for command in main if not shows_file(command)]


def _shows_text(command: Command) -> bool:
    return (
        shows_file(command)
        or not _VIEWING_SUBCOMMANDS.isdisjoint(command.subcommand)
        or (not command.writes and bool(_LOG.search(command.source)))
    )


def tool(command: Command) -> str:
    """What was run, without its arguments: `gh pr view`."""
    return " ".join((command.program, *command.subcommand))


def owner(command: Command) -> str:
    """Whose arguments they are: `node cli.js --x` gives them to the script."""
    script = command.words[1] if len(command.words) > 1 else ""
    if not command.subcommand and _PROJECT_RUNNERS.fullmatch(command.program) and _SCRIPT.search(script):
        return command.program if command.program == "pytest" else f"{command.program} {base_name(script)}"
    return tool(command)


def is_installed(command: Command) -> bool:
    """Whether it is a tool of this machine, and so takes the same arguments in every project."""
    return not _PROJECT_RUNNERS.fullmatch(command.program) and command.written[:1] == (command.program,)


def base_name(path: str) -> str:
    return re.split(r"[\\/]", path.rstrip("\\/"))[-1]


def is_absolute(path: str) -> bool:
    return bool(re.match(r"[\\/~$%]|[A-Za-z]:[\\/]", path))


def shown(path: str) -> str:
    """A path as it may be stored: an absolute one keeps only its last part."""
    if is_absolute(path):
        return f"<path>/{base_name(path)}"
    return path.replace("\\", "/").removeprefix("./").rstrip("/")


def suggestion(failure: Failure, wrong: str) -> str:
    """What the tool itself offers in place of `wrong`, as a sentence, or "" if it offers nothing."""
    offer = re.search(
        r"(?i)(?:did you mean(?: this| one of these)?|most similar commands? (?:is|are)|similar \w+ exists|maybe you"
        r" meant)[?:]?\s+[`'\"]?(-{0,2}\w[\w:-]*)(?=[`'\"?)]|$)",
        "\n".join(failure.lines),
        re.MULTILINE,
    )
    return f"It suggests `{offer[1]}`." if offer and offer[1] != wrong else ""
