"""Tells the diagnostics: commands whose job is to report, so that exit 1 is an answer and not a failure."""

import re

from dejavu.core._shell import known
from dejavu.core._shell.inline import TAKES_CODE
from dejavu.core._shell.programs import program_name
from dejavu.core._shell.tables import has_option, names, starts_with_any

# A last word that makes any program's subcommand a report: `gh pr view`, `docker compose ps`.
REPORTING_VERBS = re.compile(
    r"view|show|info|ls|ps|logs|diff|watch|inspect|explain|search|doctor|help|version|(?:describe|list|get)(?:-.*)?"
)
_GH_API_WRITES = names("-X --method -f -F --field --raw-field --input")
_CHECK_OPTIONS = names("--check --dry-run --version --help --verify-no-changes")
_TASK_PART = re.compile(r"[A-Z]?[a-z\d]+")
_REPORTING_TASKS = names("""
    test tests unittest runtests pytest vitest jest spec e2e coverage cov bench lint linter eslint clippy vet check
    checks typecheck types tsc mypy verify validate build compile assemble status quality qa ci
""")
_SHIPPING_TASKS = names("deploy publish push upload")
ACTING_TASKS = _SHIPPING_TASKS | names("release install migrate seed clean reset setup start serve create")
TEST_SCRIPT = re.compile(
    r"(?:run[_-]?)?(?:tests?|doctest|lint)(?:\.\w++)?"  # a runner
    r"|(?:test[_-][\w.-]+|[\w.-]+[_.-](?:tests?|spec))\.(?:py|rb|[cm]?[jt]s)"  # a file of tests
)


def is_diagnostic(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    if (
        tool in known.VIEWERS
        or tool in known.CHECKERS
        or tool in known.PRINTING_FORMATTERS
        or only_checks(tool, arguments)
    ):
        return True
    if tool in known.TASK_RUNNERS:
        return _tasks_report(tool, subcommand, arguments)
    if tool in TAKES_CODE and not subcommand:
        return _script_reports(arguments)
    return bool(TEST_SCRIPT.fullmatch(tool) or (subcommand and _subcommand_reports(tool, subcommand, arguments)))


def only_checks(tool: str, arguments: tuple[str, ...]) -> bool:
    return not _CHECK_OPTIONS.isdisjoint(arguments) or not known.FORMATTERS.get(tool, frozenset()).isdisjoint(arguments)


def task_parts(name: str) -> list[str]:
    """`["test", "ci"]` for `test:ci`, `test-ci` and `testCi`."""
    return [part.lower() for part in _TASK_PART.findall(name)]


def _task_reports(name: str) -> bool:
    parts = task_parts(name)
    return not _REPORTING_TASKS.isdisjoint(parts) and _SHIPPING_TASKS.isdisjoint(parts) and parts[0] not in ACTING_TASKS


def _tasks_report(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    """A bare `make` builds, and `clean` before a build is part of it."""
    if not subcommand:
        return True
    later = arguments[arguments.index(subcommand[-1]) :]
    tasks = [word for word in later if word != "clean" and not word.startswith("-")]
    if not tasks or not ACTING_TASKS.isdisjoint(tasks):
        return False
    return (tool, tasks[0]) in known.REPORTING_SUBCOMMANDS or _task_reports(tasks[0])


def _subcommand_reports(tool: str, subcommand: tuple[str, ...], arguments: tuple[str, ...]) -> bool:
    phrase = (tool, *subcommand)
    if starts_with_any(phrase, known.REPORTING_SUBCOMMANDS):
        return True
    if tool == "git":
        return _git_lists(subcommand[0], arguments[arguments.index(subcommand[0]) + 1 :])
    if phrase == ("gh", "api"):
        return "GET" in arguments or not has_option(arguments, _GH_API_WRITES)
    if phrase in known.RUNS_ELSEWHERE:
        return not known.CHECKERS.isdisjoint(arguments)
    action = subcommand[-1]
    return action in known.CHECKERS or bool(REPORTING_VERBS.fullmatch(action)) or _task_reports(action)


def _git_lists(subcommand: str, arguments: tuple[str, ...]) -> bool:
    if subcommand not in known.GIT_LISTINGS:
        return False
    reads_setting = subcommand == "config" and len(arguments) == 1
    return not arguments or reads_setting or has_option(arguments, known.GIT_LISTINGS[subcommand])


def _script_reports(arguments: tuple[str, ...]) -> bool:
    """For an interpreter."""
    if "--test" in arguments or arguments in (("-V",), ("-v",)):
        return True
    path, action, *_ = [*(word for word in arguments if not word.startswith("-")), "", ""]
    script = program_name(path)
    return bool(TEST_SCRIPT.fullmatch(script)) or (script == "manage.py" and action in ("test", "check"))
