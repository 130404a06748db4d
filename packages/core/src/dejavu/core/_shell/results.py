"""Says how each step of a line ended, from the exit status, the operators and the output."""

from collections.abc import Sequence
from typing import Literal

from dejavu.core._regex import regex
from dejavu.core._shell.model import Script, Step

StepResult = Literal["worked", "failed", "never ran", "unknown"]

# How test runners sum up. Either way the runner started, and found tests to run.
_TESTS_FAILED = regex(
    r"(?<!\d)[1-9]\d* (?:tests? )?(?:failed|failing|failures?|fail)\b|^FAILED \("
    r"|^(?:--- )?FAIL(?:[:\s](?!.*\[(?:setup|build)))"
    r"|^test result: FAILED|\b(?:Failures|Failed):\s+[1-9]|^[#\u2139] fail [1-9]"
)
_TESTS_PASSED = regex(
    r"(?<!\d)[1-9]\d* (?:tests? )?(?:passed|passing|pass)\b|^OK(?: \(.*\))?$|^ok\s+\S+\s+(?:[\d.]+s|\(cached\))|^PASS$"
    r"|^test result: ok\. [1-9]|[1-9]\d* (?:examples?|tests?|runs, \d+ assertions), 0 failures|^Passed! "
    r"|^Tests run: [1-9]\d*, Failures: 0, Errors: 0|^[#\u2139] pass [1-9]"
)
_TESTS_NOT_LOADED = regex(r"Test suite failed to run|Failed Suites \d|_FailedTest|errors? during collection")
_CHECK_PASSED = regex(
    r"^All checks passed|^Success: no issues found|^0 issues\.|^All matched files use|^BUILD SUCCESSFUL|BUILD SUCCESS$"
    r"|^Finished .* target\(s\)|^Build succeeded|no offenses detected"
    r"|^Tasks: +(\d+) successful, \1 total|built in [\d.]+m?s$|Compiled successfully"
)


def step_results(script: Script, *, exited_zero: bool, blamed: Step | None, lines: Sequence[str]) -> list[StepResult]:
    """One result for each of the script's steps. `blamed` is the step that an error in `lines` points to."""
    steps = script.steps
    results: list[StepResult] = ["unknown"] * len(steps)
    if not script.parsed:
        return results
    for index, result in _by_own_words(script, blamed, lines).items():
        results[index] = result
    _apply_exit_status(steps, results, exited_zero)
    for step in steps:
        if step.requires is not None and results[step.requires] in ("failed", "never ran"):
            results[step.index] = "never ran"
    for step in reversed(steps):
        if step.requires is not None and results[step.index] in ("worked", "failed"):
            results[step.requires] = "worked"
    return results


def ran_tests(lines: Sequence[str]) -> bool:
    """Whether a test runner's summary shows that it ran tests, whether they passed or not."""
    if any(map(_TESTS_NOT_LOADED.search, lines)):
        return False
    return any(_TESTS_FAILED.search(line) or _TESTS_PASSED.search(line) for line in lines)


def _by_own_words(script: Script, blamed: Step | None, lines: Sequence[str]) -> dict[int, StepResult]:
    """What the output says. A summary is believed only if one step alone can have printed it."""
    found: dict[int, StepResult] = {}
    checks = {step.index: step.job for step in script.steps if step.diagnostic and step.job}
    testers = [index for index, job in checks.items() if job == "test"]
    others = [index for index, job in checks.items() if job != "test"]
    if len(testers) == 1:
        if any(map(_TESTS_FAILED.search, lines)):
            found[testers[0]] = "failed"
        elif any(map(_TESTS_PASSED.search, lines)):
            found[testers[0]] = "worked"
    if len(others) == 1 and any(map(_CHECK_PASSED.search, lines)):
        found[others[0]] = "worked"
    if blamed:
        found[blamed.index] = "failed"
    return found


def _apply_exit_status(steps: Sequence[Step], results: list[StepResult], exited_zero: bool) -> None:
    """Only some steps' statuses reach the host: those of the line's last `&&` chain."""
    heard = [step.index for step in steps if not (step.status_lost or step.optional)]
    if exited_zero:
        for index in heard:
            if results[index] == "unknown":
                results[index] = "worked"
        return
    if any(results[index] == "failed" for index in heard):
        return
    # A `cd` or an `echo` that fails says so, and would have been blamed.
    suspects = [index for index in heard if results[index] == "unknown" and steps[index].role in ("main", "filter")]
    if len(suspects) == 1 or len(heard) == 1:
        results[(suspects or heard)[0]] = "failed"
