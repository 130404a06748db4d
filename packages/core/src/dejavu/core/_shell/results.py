"""Says how each step of a line ended, from the exit status, the operators and the output."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from dejavu.core._catalogue import Job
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
    r"|^Result: PASS|(?i:^all (?:\d+ )?tests? (?:passed|successful))"
    r"|^100% tests passed|^Tests run: [1-9]\d*, Failures: 0, Errors: 0|^[#\u2139] pass [1-9]"
)
_TESTS_NOT_LOADED = regex(r"Test suite failed to run|Failed Suites \d|_FailedTest|errors? during collection")
_CHECK_PASSED = regex(
    r"^All checks passed|^Success: no issues found|^0 issues\.|^All matched files use|^BUILD SUCCESSFUL|BUILD SUCCESS$"
    r"|^Finished .*(?:target\(s\)|profile)|^\*\* BUILD SUCCEEDED|^Build succeeded|no offenses detected"
    r"|^Tasks: +(\d+) successful, \1 total|built in [\d.]+m?s$|Compiled successfully"
)
# How a runner or a build tool signs off when its work has failed, whether or not that got as far as a test.
_GAVE_UP = regex(
    r"^(?:Result: )?FAIL\b|BUILD FAIL|^\S*make\S*: \*\*\* |^(?:ELIFECYCLE|ERR_PNPM_|npm (?:ERR!|error) )"
    r"|^error: (?:could not compile|[Rr]ecipe )|^task: Failed|^Errors while running CTest|^Traceback \(|\d+ errors? in "
)
_COMMITTED = regex(r"^\[[^\]]+ [0-9a-f]{7,}\] ")
_BAD_NEWS = regex(r"(?i)(?<!\b0 )\b(?:fail|err)\w*+(?!:? 0\b)")
_ANY_COMPLAINT = regex(r"(?i)fail|err|\bnot?\b|n't|cannot|unable|denied|missing|usage|panic|abort|fault|killed|\*\*\*")
_STATUS = regex(r"\$(?:\?|\{\?\}|\{PIPESTATUS\[0\]\}|\{?pipestatus\[1\]\}?|LASTEXITCODE)")


def step_results(
    script: Script,
    *,
    exited_zero: bool,
    blamed: Step | None,
    lines: Sequence[str],
    jobs: Mapping[int, Job] | None = None,
) -> list[StepResult]:
    """One result for each of the script's steps. `blamed` is the step that an error in `lines` points to."""
    steps = script.steps
    results: list[StepResult] = ["unknown"] * len(steps)
    if not script.parsed:
        return results
    if jobs is None:
        jobs = {step.index: step.job for step in steps if step.diagnostic and step.job}
    found = _by_summaries(jobs, lines) | _by_commits(script, lines) | dict(_by_echoed_statuses(steps, lines))
    work = [step for step in script.main if not (step.reads or step.writes or step.usage.has("only-adds"))]
    if len(work) == 1 and work[0].status_lost and not any(map(shows_text, script.main)) and _gave_up(lines):
        found.setdefault(work[0].index, "failed")
    if exited_zero and len(jobs) == 1 and not blamed and lines and not any(map(_ANY_COMPLAINT.search, lines)):
        for index in _heard_in_full(steps, jobs):
            found.setdefault(index, "worked")
    if blamed:
        found[blamed.index] = "failed"
    for index, result in found.items():
        results[index] = result
    _apply_exit_status(steps, results, exited_zero, lines)
    for step in steps:
        if step.requires is not None and results[step.requires] in ("failed", "never ran"):
            results[step.index] = "never ran"
    for step in reversed(steps):
        if step.requires is not None and results[step.index] in ("worked", "failed"):
            results[step.requires] = "worked"
    return results


def ran_tests(lines: Sequence[str]) -> bool:
    """Whether a test runner's summary shows that it ran tests, whether they passed or not."""
    return any(map(_of_tests, lines)) and not any(map(_TESTS_NOT_LOADED.search, lines))


def _of_tests(line: str) -> StepResult | None:
    """What a test runner says with this line. Few have any of its words, which is quicker to see."""
    lowered = line.lower()
    if not ("fail" in lowered or "pass" in lowered or lowered.startswith(("ok", "test result"))):
        return None
    return "failed" if _TESTS_FAILED.search(line) else "worked" if _TESTS_PASSED.search(line) else None


def shows_text(step: Step) -> bool:
    """Whether it may print what another program once said."""
    is_summed_up = any(word.startswith(("--stat", "--oneline", "--short")) for word in step.arguments)
    return step.usage.has("shows-text") and not (step.reads_pipe or step.writes or is_summed_up)


def is_summary(line: str) -> bool:
    """Whether a program says with this line how its work ended."""
    return bool(_of_tests(line) or _CHECK_PASSED.search(line) or _COMMITTED.match(line))


def _gave_up(lines: Sequence[str]) -> bool:
    """Whether the last word of a runner or a build tool is that it failed."""
    last = next((index for index in reversed(range(len(lines))) if _GAVE_UP.search(lines[index])), None)
    return last is not None and not any(map(is_summary, lines[last + 1 :]))


def tests_failed(lines: Sequence[str]) -> bool:
    return any(map(_TESTS_FAILED.search, lines))


def count_commits(lines: Sequence[str]) -> int:
    return sum(1 for line in lines if _COMMITTED.match(line))


def _by_summaries(jobs: Mapping[int, Job], lines: Sequence[str]) -> dict[int, StepResult]:
    """A summary is believed only of a step that must have printed it."""
    testers = [index for index, job in jobs.items() if job == "test"]
    others = [index for index, job in jobs.items() if job != "test"]
    found = _by_test_summaries(testers, lines) if testers else {}
    if len(others) == 1 and any(map(_CHECK_PASSED.search, lines)):
        found[others[0]] = "worked"
    return found


def _by_test_summaries(testers: Sequence[int], lines: Sequence[str]) -> dict[int, StepResult]:
    said = list(map(_of_tests, lines))
    failed, passed = ([number for number, each in enumerate(said) if each == end] for end in ("failed", "worked"))
    if len(testers) == 1:
        return {testers[0]: "failed" if failed else "worked"} if failed or passed else {}
    found: dict[int, StepResult] = {}
    if failed and not (passed and passed[0] < failed[0]):
        found[testers[0]] = "failed"
    if len(failed) + len(passed) >= len(testers) and passed and not any(map(_BAD_NEWS.search, lines[passed[-1] :])):
        is_clean = not any(map(_BAD_NEWS.search, lines))
        found |= dict.fromkeys(testers if is_clean else testers[-1:] if failed else (), "worked")
    return found


def _heard_in_full(steps: Sequence[Step], jobs: Mapping[int, Job]) -> Iterator[int]:
    """The tests and builds that surely ran, and whose every complaint would be in the output."""
    for step in (steps[index] for index, job in jobs.items() if job in ("test", "build")):
        is_hidden = step.piped or step.silenced or step.optional or step.background or step.substituted or step.writes
        if step.usage.known.names and not is_hidden and all(each.role == "setup" for each in _required(steps, step)):
            yield step.index


def _by_commits(script: Script, lines: Sequence[str]) -> dict[int, StepResult]:
    commits = [step.index for step in script.main if step.usage.has("runs-hooks") and not step.usage.has("remote")]
    return dict.fromkeys(commits, "worked") if commits and count_commits(lines) >= len(commits) else {}


def _by_echoed_statuses(steps: Sequence[Step], lines: Sequence[str]) -> Iterator[tuple[int, StepResult]]:
    """For `a && b; echo "rc=$?"`, and for the first status of a pipe."""
    echoes: dict[str, list[Step]] = {}
    for step in steps[1:]:
        if step.usage.has("prints") and len(_STATUS.findall(step.source)) == 1 and step.requires is None:
            echoes.setdefault(" ".join(step.arguments), []).append(step)
    for text, alike in echoes.items():
        printed = re.compile(r"(\d{1,3})".join(map(re.escape, _STATUS.split(text.strip()))))
        statuses = [match[1] for match in map(printed.fullmatch, lines) if match and match.groups()]
        for echo, status in zip(alike, statuses, strict=True) if len(statuses) == len(alike) else ():
            step = steps[echo.index - 1]
            while "pipestatus" in text.lower() and step.reads_pipe:
                step = steps[step.index - 1]
            # Any step of an `&&` chain may have given the status that is not 0.
            is_its_own = step.requires is None or all(each.role != "main" for each in _required(steps, step))
            if not step.optional and (status == "0" or is_its_own):
                yield step.index, "worked" if status == "0" else "failed"


def _required(steps: Sequence[Step], step: Step) -> Iterator[Step]:
    while step.requires is not None:
        step = steps[step.requires]
        yield step


def _signs_off(step: Step, lines: Sequence[str]) -> bool:
    """Whether the line's last words are this program's own complaint, as `make: ***` is."""
    return any(_GAVE_UP.search(line) and re.match(rf"{re.escape(step.program)}\b", line) for line in lines[-1:])


def _apply_exit_status(
    steps: Sequence[Step], results: list[StepResult], exited_zero: bool, lines: Sequence[str]
) -> None:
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
    if len(suspects) > 1:
        suspects = [index for index in suspects if _signs_off(steps[index], lines)] or suspects
    if len(suspects) == 1 or len(heard) == 1:
        results[(suspects or heard)[0]] = "failed"
