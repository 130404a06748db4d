"""What a step is for, and whether it is sure to change nothing."""

import re
from typing import Literal

from dejavu.core._shell import known
from dejavu.core._shell.changes import is_log
from dejavu.core._shell.diagnostics import ACTING_TASKS, REPORTING_VERBS, TEST_SCRIPT, only_checks, task_parts
from dejavu.core._shell.model import Step
from dejavu.core._shell.programs import program_name, script_given
from dejavu.core._shell.tables import has_option, names, starts_with_any

Job = Literal["read", "test", "lint", "types", "format", "build"]

# The first that a task's name holds wins: `build:test` tests, and `check-types` checks types.
_TASK_WORDS: dict[Job, frozenset[str]] = {
    "types": names("typecheck types type tsc mypy pyright"),
    "format": names("fmt format prettier"),
    "test": names("test tests unittest runtests pytest vitest jest spec e2e coverage nextest"),
    "lint": names("lint linter eslint clippy vet check checks verify validate analyze quality qa ci"),
    "build": names("build compile assemble package"),
}
_CHECKERS: dict[Job, frozenset[str]] = {
    "test": known.TEST_RUNNERS,
    "lint": known.LINTERS,
    "types": known.TYPE_CHECKERS,
    "build": known.COMPILERS,
    "format": known.PRINTING_FORMATTERS.union(known.FORMATTERS),
}
_ACTING_WORDS = ACTING_TASKS | names("""
    update accept approve bless record prepare init drop delete remove destroy purge db prod production live staging
    watch dev up down apply sync send ship
""")
_UPDATING_OPTION = re.compile(r"(?i)--?(?:\w+-)*(?:update|bless|accept|record|regen|overwrite|push|publish|watch)")
_WATCH_OFF = re.compile(r"--no-|.*=false$")
_CURL_READING_OPTION = re.compile(
    r"-[sSLfIivm]+|--(?:silent|show-error|location|fail|head|include|max-time|compressed)"
)
_ACTING_CODE = re.compile(r"system\s*\(|\| *(?:getline|\")|print[^;}]*>|(?:^|[;/}]) *[we] \S|/e$")
# Any other command of theirs is the project's own, whatever it is called.
_DJANGO = names("manage.py django-admin")
_DJANGO_JOBS: dict[str, Job] = {"test": "test", "check": "lint"}
_PRIVILEGED = names("sudo doas")


def job_of(step: Step) -> Job | None:
    """The job of a known read or check. None for anything else, including all that is not known."""
    if step.change == "install" or "<code:" in step.signature.text:
        return None
    if has_option(step.arguments, known.ACTING_OPTIONS.get(step.tool, frozenset())):
        return None
    if _reads(step):
        return "read"
    if any(_UPDATING_OPTION.match(word) and not _WATCH_OFF.match(word) for word in step.arguments):
        return None
    return _check_job(step)


def changes_nothing(step: Step) -> bool:
    """Whether the step is known to write nothing but caches, logs and build output."""
    if step.change or not all(map(is_log, step.writes)) or not _PRIVILEGED.isdisjoint(step.launcher):
        return False
    job = job_of(step)
    if job == "format":
        return step.tool in known.PRINTING_FORMATTERS or only_checks(step.tool, step.arguments) or _names_check(step)
    return job is not None


def may_change_things(step: Step) -> bool:
    """Unlike `not changes_nothing`, false for a `cd`, an `echo` or a filter that writes no file."""
    return bool(step.change) or (step.role == "main" and not changes_nothing(step))


def _names_check(step: Step) -> bool:
    return any("check" in task_parts(word) for word in step.subcommand)


def _reads(step: Step) -> bool:
    if step.tool == "curl":
        return all(_CURL_READING_OPTION.fullmatch(word) for word in step.arguments if word.startswith("-"))
    if step.tool in ("sed", "awk", "gawk") and any(map(_ACTING_CODE.search, step.arguments)):
        return False
    if step.tool in known.VIEWERS:
        return step.tool not in known.UNSURE_VIEWERS and not _is_test_script(step)
    if not (step.diagnostic and step.subcommand and step.tool in known.SUBCOMMAND_OPTIONS):
        return False
    phrase = (step.tool, *step.subcommand)
    if step.tool == "git" or phrase == ("gh", "api"):
        return step.tool == "gh" or not only_checks(step.tool, step.arguments)
    # A script or task called `list` may do anything.
    runs_script = step.subcommand[0] in ("run", "run-script", "task", "exec") and step.tool not in ("gh", "glab")
    if step.tool in known.TASK_RUNNERS or runs_script:
        return False
    if step.tool == "pre-commit" or (step.tool in known.BUILD_TOOLS and _job_of_task(step.subcommand[-1])):
        return False
    is_listed = starts_with_any(phrase, known.REPORTING_SUBCOMMANDS) or phrase == ("gh", "pr", "checks")
    return is_listed or bool(REPORTING_VERBS.fullmatch(step.subcommand[-1])) or step.subcommand[-1] == "status"


def _check_job(step: Step) -> Job | None:
    if step.tool in known.BUILD_TOOLS and step.subcommand:
        return _job_of_tasks(step)
    if step.tool in known.TASK_RUNNERS:
        return "build" if step.tool in ("make", "gmake", "ninja") and not _operands(step) else None
    for job, programs in _CHECKERS.items():
        if step.tool in programs:
            return _job_of_checker(step, job)
    if _is_test_script(step):
        return "lint" if "lint" in _script_name(step) else "test"
    if _script_name(step) == "manage.py":
        return _DJANGO_JOBS.get("".join(_operands(step)[1:2]))
    if step.tool in ("node", "tsx") and "--test" in step.arguments:
        return "test"
    if step.tool in ("docker", "podman", "docker-compose") and step.subcommand[-1:] == ("build",):
        return "build"
    return None


def _job_of_checker(step: Step, job: Job) -> Job | None:
    """`ruff format` formats, and `nox -s release` may do anything."""
    chosen = _operands(step) if step.tool in ("tox", "nox") else step.subcommand
    if any(_acts(word) for word in chosen):
        return None
    return "format" if step.subcommand[:1] in (("format",), ("fmt",)) else job


def _job_of_tasks(step: Step) -> Job | None:
    if step.subcommand == ("nextest", "run"):
        return "test"
    if step.tool in _DJANGO:
        return _DJANGO_JOBS.get(step.subcommand[0])
    if step.tool not in known.TASK_RUNNERS:
        return _job_of_task(step.subcommand[-1])
    later = step.arguments[step.arguments.index(step.subcommand[0]) :]
    jobs = []
    for previous, word in zip(("", *later), later, strict=False):
        is_value = previous in known.SUBCOMMAND_OPTIONS[step.tool] or "=" in word or word.isdigit()
        if not (word.startswith("-") or is_value or word in ("clean", "run")):
            jobs.append(_job_of_task(word))
    return jobs[0] if jobs and all(jobs) else None


def _job_of_task(name: str) -> Job | None:
    if _acts(name):
        return None
    parts = task_parts(name)
    return next((job for job, words in _TASK_WORDS.items() if not words.isdisjoint(parts)), None)


def _acts(name: str) -> bool:
    return not _ACTING_WORDS.isdisjoint(task_parts(name))


def _is_test_script(step: Step) -> bool:
    """The project's own, such as `bin/test`, and not the shell's `test`."""
    is_script = "/" in step.words[0] or step.tool in known.INTERPRETERS
    name = _script_name(step)
    return is_script and bool(TEST_SCRIPT.fullmatch(name)) and not _acts(name) and step.words[0] != "/usr/bin/test"


def _script_name(step: Step) -> str:
    if step.tool not in known.INTERPRETERS:
        return step.program
    return program_name(script_given(step.tool, step.arguments) or "".join(_operands(step)[:1]))


def _operands(step: Step) -> list[str]:
    return [word for word in step.arguments if not word.startswith("-") and "=" not in word and not word.isdigit()]
