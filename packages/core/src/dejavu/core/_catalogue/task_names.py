"""What the name of a task or a script says about it."""

from collections.abc import Sequence

from dejavu.core._catalogue.names import words_in
from dejavu.core._catalogue.schema import HARMLESS, Doing, Effect, Job, worst
from dejavu.core._catalogue.vocabulary import VOCABULARY

# The first that a name holds wins: `build:test` tests, and `check-types` checks types.
_JOBS: tuple[Job, ...] = ("types", "format", "test", "lint", "build")


def doing_of_script(name: str) -> Doing:
    if not VOCABULARY.pattern("test_script").fullmatch(name):
        return Doing(by_name=True)
    job: Job = "lint" if "lint" in name else "test"
    return Doing(reports=True, by_name=True) if _acts(name) else Doing("checks", job, reports=True, by_name=True)


def doing_of_tasks(names: Sequence[str]) -> Doing:
    """`clean` before a build is part of it."""
    names = [name for name in names if name != "clean"] or ["clean"]
    tasks = [doing_of_task(name) for name in names]
    job = tasks[0].job if all(task.job for task in tasks) else None
    reports = tasks[0].reports and not any(map(_acts, names[1:]))
    return Doing(worst(task.effect for task in tasks), job, reports, by_name=True)


def doing_of_task(name: str) -> Doing:
    """What a task's name says. One that only sounds like a read may do anything."""
    parts, reports = words_in(name), sounds_like_a_report(name)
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


def sounds_like_a_report(name: str) -> bool:
    parts = words_in(name)
    if VOCABULARY.pattern("reporting_verb").fullmatch(name):
        return True
    has_job = "status" in parts or any(VOCABULARY.names(job, name) for job in _JOBS if job != "format")
    return has_job and not VOCABULARY.names("shipping", name) and not _acts(parts[0])


def _acts(name: str) -> bool:
    return any(VOCABULARY.names(kind, name) for kind in ("acting", "shipping", "destroying", "real_systems"))
