"""Whether the arguments that a call keeps mean the same to the command that takes its place."""

from collections.abc import Sequence

from dejavu.core._catalogue import Entry, entry_for, words_in
from dejavu.core._regex import regex
from dejavu.core._rules.phrases import Found
from dejavu.core._rules.words import Command, Flag

# Each of these is an operator in one dialect of regular expressions and a plain character in another.
_DIALECT = regex(r"[\\(){}|+?]")
_PATH = regex(r"[.~/]|.*\.(?:whl|txt|tgz|gz|zip)\Z")


def mean_the_same(old: Command, new: Command, found: Sequence[Found]) -> bool:
    """`found` are the words of `old` that the rule names. Its author has answered for those."""
    is_same_work = old.entry is new.entry or old.subcommand == new.subcommand
    if (is_same_work and old.program.name == new.program.name) or _stands_in(new, old):
        return True
    matched = {each.index for each in found}
    if not all(_is_same_flag(flag, old.entry, new.entry) for flag in _kept_flags(old, new, found)):
        return False
    if any(word.is_subcommand and word.index not in matched for word in old.words) and not _is_same_task(old, new):
        return False
    operands = [word.text for word in old.operands if word.index not in matched]
    return _are_same_operands(old, new, operands) and _is_same_job(old, new, operands)


def job_of(command: Command) -> str:
    """`add` or `install` for a package manager's command that does one of these, and otherwise ""."""
    job = "add" if command.operands else "install"
    return job if " ".join(command.subcommand) in verbs_for(job, command) else ""


def verbs_for(job: str, command: Command) -> list[str]:
    return list(filter(None, command.entry.verbs.get(job, "").split("|")))


def _stands_in(new: Command, old: Command) -> bool:
    """As `uv pip` does for `pip`."""
    words = " ".join((new.program.name, *new.subcommand))
    return any(words == " ".join((each, *old.subcommand)) for each in entry_for(old.program.name).stand_ins)


def _kept_flags(old: Command, new: Command, found: Sequence[Found]) -> list[Flag]:
    """A program's own, before its subcommand, are the same for all its subcommands."""
    named = {(each.flag.typed, each.index) for each in found if each.flag}
    clusters = {flag.index for flag in old.flags if flag.is_letter and (flag.typed, flag.index) not in named}
    clusters -= {flag.index for flag in old.flags if not flag.is_letter and (flag.typed, flag.index) in named}
    split = {flag.index for flag in old.flags if flag.is_letter}
    subcommands = [word.index for word in old.words if word.is_subcommand and old.program.name == new.program.name]
    return [
        flag
        for flag in old.flags
        if (flag.typed, flag.index) not in named
        and (flag.index in clusters if flag.is_letter else flag.index not in split)
        and flag.index > min(subcommands, default=0)
    ]


def _is_same_flag(flag: Flag, old: Entry, new: Entry) -> bool:
    """Both have to list it under names that agree, as `--save-dev` and `--dev` do."""
    one, other = (
        [set(words_in(name)) for name, spellings in entry.spellings.items() if flag.typed in (name, *spellings)]
        for entry in (old, new)
    )
    return len(one) == len(other) == 1 and (one[0] <= other[0] or other[0] <= one[0])


def _is_same_task(old: Command, new: Command) -> bool:
    """For a subcommand that the rule leaves open. `npm ci` is not `pnpm ci`, and `npm test` is not `bun test`."""
    is_frozen = [" ".join(command.subcommand) in verbs_for("frozen", command) for command in (old, new)]
    if old.subcommand[-1:] != new.subcommand[-1:] or is_frozen[0] != is_frozen[1]:
        return False
    is_script = [command.subcommand[0] == "run" and bool(command.entry.runs) for command in (old, new)]
    return all(is_script) or (not any(is_script) and old.entry.effect == new.entry.effect)


def _are_same_operands(old: Command, new: Command, operands: list[str]) -> bool:
    if old.entry.first_operand == "pattern":
        patterns = [word.text for word in old.words if word.is_text] + operands[:1]
        if any(map(_DIALECT.search, patterns)):
            return False
    return not operands or old.entry.first_operand == new.entry.first_operand


def _is_same_job(old: Command, new: Command, operands: list[str]) -> bool:
    """`pnpm add` needs a package, `npm ci` takes none, and to `uv add` a folder is a dependency."""
    if old.entry.effect != "installs" or not verbs_for("add", new):
        return True
    if " ".join(new.subcommand) in verbs_for("add", new) + verbs_for("install", new):
        return bool(job_of(new)) and not any(map(_PATH.match, operands))
    return not (operands and " ".join(new.subcommand) in verbs_for("frozen", new))
