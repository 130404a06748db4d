"""What a command does: first by its entry or its task's name, and then by its flags."""

import re
from collections.abc import Iterator
from itertools import pairwise

from dejavu.core._catalogue.arguments import Arguments
from dejavu.core._catalogue.catalogue import ANY_PROGRAM, entry_for
from dejavu.core._catalogue.schema import HARMLESS, Doing, Effect, Entry, Job, worst
from dejavu.core._catalogue.task_names import doing_of_script, doing_of_tasks, sounds_like_a_report
from dejavu.core._catalogue.vocabulary import VOCABULARY

_READS = Doing("reads", reports=True)


def doing_of(given: Arguments, script: str = "") -> Doing:
    """`script` is the name of the file that is run, if it is none of the catalogue's programs."""
    entry = given.entry
    if not _sure_flags(given).isdisjoint(entry.dry_run):
        return Doing(reports=True) if "runs-hooks" in entry.traits else _READS
    if len(given.words) == 1 and given.words[0] in entry.version_flags:
        return _READS
    doing = _by_harmless_flag(given) or _without_flags(given, script)
    if effects := list(_raising(given, doing)):
        doing = raised(doing, worst(effects))
    if doing.effect == "unknown" and "reports" in entry.traits:
        doing = doing._replace(reports=True)
    return _as_a_look(given, doing)


def doing_of_code(given: Arguments, words: tuple[str, ...]) -> Doing:
    """Of a one-liner, whose code may do anything."""
    return Doing(worst(("unknown", *flagged(given.entry, given.flags, words))))


def doing_elsewhere(given: Arguments, inner: Doing) -> Doing:
    """Of a command that runs another in a container, or on what it finds. Nothing is known of that place."""
    own = flagged(given.entry, given.flags, given.words)
    return inner._replace(effect=worst(("unknown", inner.effect, *own)))


def flagged(entry: Entry, flags: frozenset[str], words: tuple[str, ...] = ()) -> Iterator[Effect]:
    """What the entry says of these flags and words, unless it is harmless."""
    for effect, listed in entry.when.items():
        if effect not in HARMLESS and (not flags.isdisjoint(listed) or _abbreviates(entry, flags, listed)):
            yield effect
    for effect, patterns in entry.when_matches.items():
        if effect not in HARMLESS and any(re.search(pattern, word) for pattern in patterns for word in words):
            yield effect


def raised(doing: Doing, at_least: Effect) -> Doing:
    """No flag makes a command safer this way: `rm --write` still destroys."""
    effect = worst((doing.effect, at_least))
    # A linter that also fixes still exits 1 to report what is left.
    reports = doing.reports and doing.effect != "reads"
    job = None if at_least == "unknown" else doing.job
    return Doing(effect, job, reports, doing.by_name, worst((doing.at_least, at_least)))


def _sure_flags(given: Arguments) -> frozenset[str]:
    """Those that the program itself is sure to read. In `bash run.sh -n`, the flag is the script's."""
    return given.first_flags if given.entry.scripts or given.entry.runs else given.flags


def _by_harmless_flag(given: Arguments) -> Doing | None:
    entry, flags = given.entry, _sure_flags(given)
    if not flags.isdisjoint(entry.when.get("reads", ())):
        return _READS
    if not flags.isdisjoint(entry.when.get("checks", ())):
        # An interpreter that checks is running tests: `node --test`.
        return Doing("checks", entry.job or ("test" if entry.scripts else None), reports=True)
    return None


def _without_flags(given: Arguments, script: str) -> Doing:
    entry = given.entry
    names_a_report = bool(given.subcommand) and not given.is_listed and sounds_like_a_report(given.subcommand[-1])
    if script:
        doing = doing_of_script(script)
        return doing._replace(reports=doing.reports or names_a_report)
    if tasks := _task_names(given):
        return doing_of_tasks(tasks)
    if given.is_listed and not given.operands and entry.bare:
        return Doing(entry.bare, "build" if entry.bare == "builds" else None, entry.bare in HARMLESS, bool(entry.runs))
    if entry.reads_up_to is not None and len(given.operands) <= entry.reads_up_to:
        return _READS
    effect = entry.own_effect
    reports = effect in HARMLESS or "reports" in entry.traits or (effect == "unknown" and names_a_report)
    return Doing(effect, None if effect == "reads" else _job_of(given), reports, by_name=bool(entry.runs))


def _job_of(given: Arguments) -> Job | None:
    """`nox -s lint` does not test, though `nox` does."""
    names = [value for flag, value in pairwise(given.words) if flag in given.entry.task_flags]
    return (doing_of_tasks(names).job if names else None) or given.entry.job


def _task_names(given: Arguments) -> list[str]:
    entry, takes_several = given.entry, "several-tasks" in given.entry.traits
    is_task = (entry.job and takes_several) if given.is_listed else (entry.runs or "named-tasks" in entry.traits)
    if not (is_task and given.subcommand):
        return []
    others = [word for word in given.operands if "=" not in word and not word.isdigit()] if takes_several else []
    return [given.subcommand[-1], *others]


def _raising(given: Arguments, doing: Doing) -> Iterator[Effect]:
    yield from flagged(given.entry, given.flags, given.words)
    if doing.effect != "reads":
        yield from flagged(entry_for(ANY_PROGRAM), given.flags - given.entry.safe_flags)
    may_check = doing.by_name or doing.effect in ("checks", "builds")
    if may_check and any(map(VOCABULARY.pattern("updating_flag").match, given.words)):
        yield "unknown"


def _abbreviates(entry: Entry, flags: frozenset[str], listed: frozenset[str]) -> bool:
    """GNU tools take `--out` for `--output`."""
    if "abbreviates" not in entry.traits:
        return False
    starts = tuple(flag for flag in flags if flag.startswith("--"))
    return any(name.startswith(starts) for name in listed)


def _as_a_look(given: Arguments, doing: Doing) -> Doing:
    """With `--help`, `--dry-run` and the like. A program may not know the flag, and do its work all the same."""
    general = entry_for(ANY_PROGRAM)
    # Before another word, `--version` says which one to install.
    asks_for_version = not general.version_flags.isdisjoint(given.words[-1:])
    if doing.effect in HARMLESS or not (asks_for_version or given.flags & general.dry_run):
        return doing
    only_asks = _asks_for_help(given) or (asks_for_version and not (given.subcommand or given.operands))
    if only_asks and given.entry.names and not doing.by_name:
        return _READS
    if doing.job == "format" and "--check" in given.flags and doing.at_least == "reads":
        return doing._replace(effect="checks", reports=True)
    effect: Effect = "destroys" if doing.effect == "destroys" else "unknown"
    return doing._replace(effect=effect, reports=True, at_least="reads" if doing.at_least == "reads" else effect)


def _asks_for_help(given: Arguments) -> bool:
    """BSD's `rm file --help` removes the file, and `go run . --help` runs the program."""
    takes_it_anywhere = given.subcommand and "named-tasks" not in given.entry.traits and not given.entry.wraps
    return "--help" in (given.flags if takes_it_anywhere else given.first_flags)
