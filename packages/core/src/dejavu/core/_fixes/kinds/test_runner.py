"""The project's own test runner, in place of one that is missing or cannot load the tests."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex
from dejavu.core._shell import Step, parse
from dejavu.core._shell.tables import names

_FILE_OF_TESTS = regex(r"(?:^|/)test_[\w.-]+$|[_.-](?:test|spec)\.\w+$")
_NOT_TELLING = names("test tests spec src py js ts tsx")


def _propose_with_same_files(failed: Failed, worked: Worked) -> Fix | None:
    files = compare.operands(compare.given(failed.step))
    if not _replaces_runner(failed, worked) or files[:1] != compare.operands(compare.given(worked.step))[:1]:
        return None
    are_kin = failed.step.usage.language == worked.step.usage.language != ""
    # One that is there but cannot load the tests is given up only for its like, on the same files.
    is_replaced = (files or are_kin) if _is_missing(failed) else (files and are_kin and failed.lacks != "time")
    return _fix(SAME_FILES, failed, worked) if is_replaced else None


def _propose_with_own_arguments(failed: Failed, worked: Worked) -> Fix | None:
    """`tests/runtests.py queries.test_q` runs what `pytest tests/queries/test_q.py` was to."""
    old, new = (
        set(re.findall(r"\w+", " ".join(compare.operands(compare.given(step))))) for step in (failed.step, worked.step)
    )
    runs_same_tests = (old & new) - _NOT_TELLING
    is_replaced = runs_same_tests and _is_missing(failed) and _replaces_runner(failed, worked)
    return _fix(OWN_ARGUMENTS, failed, worked) if is_replaced else None


def _is_missing(failed: Failed) -> bool:
    return failed.lacks in ("program", "module", "task") and failed.in_line


def _replaces_runner(failed: Failed, worked: Worked) -> bool:
    is_other = failed.step.tool != worked.step.tool and failed.step.job == "test"
    return is_other and compare.in_same_setting(failed, worked)


def _fix(kind: FixKind, failed: Failed, worked: Worked) -> Fix:
    new = tuple(word.removeprefix("./") if word.count("/") > 1 else word for word in compare.work(worked.step))
    return Fix(kind.name, (), _name(failed.step), new)


def _name(step: Step) -> Words:
    """`pytest`, however it is started. Each way of starting it that has failed is one `work` of the fix."""
    return (step.program, *step.subcommand)


def _apply_with_own_arguments(fix: Fix, at: Located) -> list[Edit] | None:
    if _name(at.step) != fix.old or not compare.is_harmless(at):
        return None
    is_gone = any(at.exists(at.path_of(word)) is False for word in fix.new if "/" in word)
    return None if is_gone else []


def _apply_with_same_files(fix: Fix, at: Located) -> list[Edit] | None:
    if _apply_with_own_arguments(fix, at) is None:
        return None
    # Flags, and ways to name one test, are each runner's own.
    if any(word.startswith("-") or "::" in word for word in compare.given(at.step)):
        return []
    start = compare.launcher_index(at.step)
    return edits.replace(at.step, start, compare.work_index(at.step) + 1 - start, fix.new)


def _is_safe(fix: Fix) -> bool:
    if not (fix.old and fix.new) or fix.old == fix.new or any(map(_FILE_OF_TESTS.search, fix.new)):
        return False
    if not (compare.stays_harmless(fix.old, ()) and compare.stays_harmless(fix.new, ())):
        return False
    return parse(edits.spelled(fix.new)).steps[0].job == "test" and not any(" " in word for word in fix.new)


def _describe(fix: Fix) -> str:
    advice = f"Run this project's tests with `{edits.spelled(fix.new)}`"
    if fix.kind == OWN_ARGUMENTS.name:
        advice += ", which names tests in its own way"
    return f"{advice}: `{edits.spelled(fix.old)}` does not work here."


SAME_FILES = FixKind(
    "test-runner",
    _propose_with_same_files,
    _apply_with_same_files,
    _describe,
    _is_safe,
    depends_on_work=True,
    premises=lambda fix: compare.leads_to(*fix.new),
)
OWN_ARGUMENTS = FixKind(
    "own-test-runner",
    _propose_with_own_arguments,
    _apply_with_own_arguments,
    _describe,
    _is_safe,
    depends_on_work=True,
    premises=lambda fix: compare.leads_to(*fix.new),
)
