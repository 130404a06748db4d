"""What a command does, from its entry, its flags and the names of its tasks."""

import re
from typing import NamedTuple

from dejavu.core._catalogue.arguments import Arguments
from dejavu.core._catalogue.catalogue import ANY_PROGRAM, entry_for
from dejavu.core._catalogue.names import words_in
from dejavu.core._catalogue.schema import EFFECT_OF_JOB, HARMLESS, Effect, Job, worst
from dejavu.core._catalogue.vocabulary import VOCABULARY

# The first that a name holds wins: `build:test` tests, and `check-types` checks types.
_JOBS: tuple[Job, ...] = ("types", "format", "test", "lint", "build")


class Doing(NamedTuple):
    effect: Effect = "unknown"
    job: Job | None = None
    reports: bool = False
    """Whether its exit 1 is an answer and not a failure."""
    by_name: bool = False
    """Whether this rests on the name of a script or task, whose body may say otherwise."""


def doing_of(given: Arguments, words: tuple[str, ...], script: str) -> Doing:
    """`script` is the name of the file that is run, if it is none of the catalogue's programs."""
    entry, flags, general = given.entry, given.flags, entry_for(ANY_PROGRAM)
    doing = _without_flags(given, script)
    if not flags.isdisjoint(entry.dry_run):
        return Doing("unknown" if "runs-hooks" in entry.traits else "reads", reports=True)
    flagged = [effect for effect, wanted in entry.when.items() if not flags.isdisjoint(wanted)]
    flagged += ["changes"] * any(re.search(pattern, word) for pattern in entry.acting_words for word in words)
    is_only_a_look = not flags.isdisjoint(general.dry_run)
    if doing.effect != "reads" and not is_only_a_look:
        flagged += [effect for effect, wanted in general.when.items() if not flags.isdisjoint(wanted)]
    if doing.effect in ("checks", "builds") and any(map(VOCABULARY.pattern("updating_flag").match, words)):
        return Doing(worst((*flagged, "unknown")), reports=doing.reports, by_name=doing.by_name)
    effect = worst(flagged) if flagged else doing.effect
    if is_only_a_look and effect not in HARMLESS:
        # A script may not know the flag, and do its work all the same.
        asks_for_help = entry.names and not (doing.by_name or script) and flags & VOCABULARY.words("help_flags")
        effect = "reads" if asks_for_help else "checks" if doing.job == "format" and "--check" in flags else "unknown"
    # A linter that also fixes still exits 1 to report what is left.
    still_reports = doing.reports and (doing.effect != "reads" or (effect == "unknown" and "reports" in entry.traits))
    job = None if effect == "reads" or (effect == "unknown" and flagged) else doing.job
    return Doing(effect, job, effect in HARMLESS or is_only_a_look or still_reports, doing.by_name)


def _without_flags(given: Arguments, script: str) -> Doing:
    entry = given.entry
    if script:
        return _of_script(script)
    if not given.is_listed and (entry.runs or "named-tasks" in entry.traits):
        return _of_tasks(given)
    if given.is_listed and not given.operands and entry.bare:
        return Doing(entry.bare, "build" if entry.bare == "builds" else None, entry.bare in HARMLESS, bool(entry.runs))
    if entry.reads_up_to is not None and len(given.operands) <= entry.reads_up_to:
        return Doing("reads", reports=True)
    effect = entry.effect or (EFFECT_OF_JOB[entry.job] if entry.job else "unknown")
    if entry.job and "several-tasks" in entry.traits and given.subcommand:
        return _of_tasks(given)
    reports = effect in HARMLESS or "reports" in entry.traits
    if effect == "unknown" and given.subcommand and not given.is_listed:
        reports |= _sounds_like_a_report(given.subcommand[-1])
    return Doing(effect, entry.job, reports, by_name=bool(entry.runs))


def _of_script(name: str) -> Doing:
    if not VOCABULARY.pattern("test_script").fullmatch(name):
        return Doing(by_name=True)
    job: Job = "lint" if "lint" in name else "test"
    return Doing(reports=True, by_name=True) if _acts(name) else Doing("checks", job, reports=True, by_name=True)


def _of_tasks(given: Arguments) -> Doing:
    """`clean` before a build is part of it."""
    names = [given.subcommand[-1]]
    if "several-tasks" in given.entry.traits:
        names += [word for word in given.operands if "=" not in word and not word.isdigit()]
    tasks = [doing_of_task(name) for name in names if name != "clean" or len(names) == 1] or [Doing("destroys")]
    effect = worst(task.effect for task in tasks)
    job = tasks[0].job if all(task.job for task in tasks) else None
    reports = tasks[0].reports and not any(_acts(name) for name in names[1:] if name != "clean")
    return Doing(effect, job, reports, by_name=True)


def doing_of_task(name: str) -> Doing:
    """What a task's name says. One that only sounds like a read may do anything."""
    parts, reports = words_in(name), _sounds_like_a_report(name)
    if VOCABULARY.names("destroying", name):
        return Doing("destroys", reports=reports, by_name=True)
    if parts == ["install"]:
        return Doing("installs", by_name=True)
    if name in VOCABULARY.words("whole_builds"):
        return Doing("builds", "build", reports=True, by_name=True)
    job = None if _acts(name) else next((job for job in _JOBS if VOCABULARY.names(job, name)), None)
    edits = VOCABULARY.names("editing", name) and "check" not in parts
    if not job and not _acts(name) and VOCABULARY.names("generating", name):
        return Doing("prepares", by_name=True)
    effect: Effect = "changes" if edits else "unknown" if job is None else "builds" if job == "build" else "checks"
    return Doing(effect, job, reports or effect in HARMLESS, by_name=True)


def _sounds_like_a_report(name: str) -> bool:
    parts = words_in(name)
    if VOCABULARY.pattern("reporting_verb").fullmatch(name):
        return True
    has_job = "status" in parts or any(VOCABULARY.names(job, name) for job in _JOBS if job != "format")
    return has_job and not VOCABULARY.names("shipping", name) and not _acts(parts[0])


def _acts(name: str) -> bool:
    return any(VOCABULARY.names(kind, name) for kind in ("acting", "shipping", "destroying", "real_systems"))
