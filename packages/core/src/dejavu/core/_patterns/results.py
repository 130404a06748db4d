"""What an outcome shows: how each step ended, and what the error says is wrong. Needs no store."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from dejavu.core._catalogue import Job
from dejavu.core._causes import (
    Diagnosis,
    Failure,
    cause_named,
    error_line,
    is_network_fault,
    is_noise,
    output_lines,
    recognise,
)
from dejavu.core._causes.rules.repeated_error import is_ordinary
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._model.gates import Fault, fingerprint
from dejavu.core._patterns.keys import key_of, script_of
from dejavu.core._regex import regex
from dejavu.core._scrub import scrub_for_key, without_secrets_of
from dejavu.core._shell import Script, Step, StepResult, mask_error, ran_tests, step_results
from dejavu.core._shell.results import shows_text

JobOf = Callable[[Script, Step], Job | None]

_MOST_STEPS = 40
_MOST_SUSPECTS = 12
_MENTION = regex(r"(?<![\w-])--[a-z][A-Za-z-]{1,30}|\b[A-Z]+(?:_[A-Z]+)+\b|(?i:\bsign(?:ed)?[ -]?off|\bDCO\b)")
_MOST_MENTIONS = 30


@dataclass(frozen=True, slots=True)
class CallResult:
    """An outcome, read."""

    script: Script | None
    succeeded: bool = False
    failed: bool = False
    """Neither is true of a diagnostic's exit 1, or of a fault of the environment."""
    diagnosis: Diagnosis | None = None
    error: str = ""
    lines: tuple[str, ...] = ()
    channel: str = ""
    """What showed the failure: the `exit` code, the host's `flag`, or only the `text`."""
    exit_code: int | None = None
    steps: tuple[StepResult, ...] = ()
    """How each of the script's steps ended."""
    suspects: tuple[int, ...] = ()
    """The steps that `error` may be from. A check that could not start is one, though it exits 1."""
    jobs: Mapping[int, Job] = field(default_factory=dict)
    """Of the steps that are checks or builds, by their words, their scripts or what they printed."""

    @property
    def failing(self) -> tuple[int, ...]:
        """The suspects, or else the checks that ran and found something."""
        return self.suspects or tuple(
            index for index, ended in enumerate(self.steps) if self.error and ended == "failed"
        )

    @property
    def found_faults(self) -> bool:
        """Whether the work ran, and the error is what it is there to find."""
        return not self.diagnosis and (ran_tests(self.lines) or is_ordinary(self.error))

    @property
    def mistakes(self) -> tuple[str, ...]:
        """The fingerprints that the error goes by: its line's, and the key of its cause."""
        found = [error_id_of(self.error)] if self.error else []
        if self.diagnosis:
            found.append(key_of(self.diagnosis.cause, "bash", self.diagnosis.subject))
        return tuple(found)

    @property
    def cause(self) -> str:
        """The name of the cause, if it says more than the error's own words do."""
        name = self.diagnosis.cause if self.diagnosis else ""
        return "" if cause_named(name).quotes_error else name

    @property
    def fault(self) -> Fault:
        error_id, network = error_id_of(self.error), is_network_fault(self.lines)
        if not (found := self.diagnosis):
            return Fault(self.error, error_id, network=network)
        return Fault(self.error, error_id, found.needs_program, found.needs_path, found.needs_task, network)

    @property
    def missing(self) -> str:
        """What a tool looked for by name and did not find.

        A word that is no subcommand may be anything, and so may one that a search took for a file.
        """
        if not (found := self.diagnosis):
            return ""
        lacks, is_search = cause_named(found.cause).lacks, found.blamed and found.blamed.usage.has("searches")
        return "" if lacks == "subcommand" or (lacks == "path" and is_search) else found.word

    @property
    def mentions(self) -> tuple[str, ...]:
        """The flags, variables and trailers that the output names."""
        found = dict.fromkeys(word for line in self.lines for word in _MENTION.findall(line))
        return tuple(found)[:_MOST_MENTIONS]

    def shows(self, error_id: str) -> str | None:
        """The line of output that is this error."""
        return next((line for line in reversed(self.lines) if error_id_of(line) == error_id), None)

    def got_going(self, index: int) -> bool:
        """Whether a step started as it should. Tests that ran and failed did."""
        if self.script is None or index in self.suspects:
            return False
        if self.steps[index] == "failed":
            return self.jobs.get(index) == "test" and ran_tests(self.lines)
        return self.steps[index] == "worked"


@lru_cache(maxsize=8)
def error_id_of(error: str) -> str:
    return fingerprint(mask_error(error))


def read_outcome(call: Call, outcome: Outcome, job_of: JobOf = lambda _script, step: step.job) -> CallResult:
    script = script_of(call) if call.tool == "bash" else None
    worked = outcome.status == "success"
    is_plain = worked and not (script and _can_hide_failure(script))
    if is_plain and not (script and any(step.effect == "unknown" for step in script.main)):
        jobs = _jobs(script, (), job_of) if script else {}
        return CallResult(script, succeeded=True, steps=_step_results(script, True, None, (), {}), jobs=jobs)
    answered = bool(script and script.diagnostic) and outcome.exit_code in (1, None) and not outcome.timed_out
    lines = without_secrets_of(call.subject, output_lines(outcome.output))
    jobs = _jobs(script, lines, job_of) if script else {}
    if is_plain:
        return CallResult(script, succeeded=True, steps=_step_results(script, True, None, (), {}), jobs=jobs)
    failure = Failure(call.tool, script, lines, outcome.exit_code, outcome.timed_out, hidden=worked or answered)
    if not worked and is_noise(failure):
        return CallResult(script, steps=_all_unknown(script))
    diagnosis = recognise(failure)
    steps = _step_results(script, worked, diagnosis, lines, jobs)
    if worked and not diagnosis:
        error = scrub_for_key(error_line(lines)) if "failed" in steps else ""
        return CallResult(script, succeeded=True, error=error, lines=lines, steps=steps, jobs=jobs)
    error = scrub_for_key(diagnosis.line if diagnosis else error_line(lines))
    return CallResult(
        script,
        failed=bool(diagnosis) or not answered,
        diagnosis=diagnosis,
        error=error,
        lines=lines,
        channel=_channel(outcome),
        exit_code=outcome.exit_code,
        steps=steps,
        suspects=_suspects(script, steps, diagnosis, lines) if script and (lines or error) else (),
        jobs=jobs,
    )


def _jobs(script: Script, lines: tuple[str, ...], job_of: JobOf) -> dict[int, Job]:
    """A test runner's summary can only be from the line's one step that is not known."""
    work = [step for step in script.main[:_MOST_STEPS] if not step.reads]
    found = {step.index: job for step in work if (job := job_of(script, step)) and (job != "format" or step.diagnostic)}
    unknown = [step.index for step in work if step.effect == "unknown" and step.index not in found]
    shows_files = any(map(shows_text, script.main))
    if len(unknown) == 1 and "test" not in found.values() and not shows_files and ran_tests(lines):
        found[unknown[0]] = "test"
    return found


def _can_hide_failure(script: Script) -> bool:
    """Only one step's exit status reaches the host."""
    return len(script.steps) > 1 or not script.parsed


def _channel(outcome: Outcome) -> str:
    if outcome.status == "success":
        return "text"
    return "flag" if outcome.exit_code is None else "exit"


def _step_results(
    script: Script | None,
    exited_zero: bool,
    diagnosis: Diagnosis | None,
    lines: tuple[str, ...],
    jobs: Mapping[int, Job],
) -> tuple[StepResult, ...]:
    if script is None:
        return ()
    if diagnosis and not diagnosis.blamed and len(script.steps) > 1:
        # Something failed, perhaps the whole line's syntax, so the exit status may be anyone's.
        return _all_unknown(script)
    blamed = diagnosis.blamed if diagnosis else None
    return tuple(step_results(script, exited_zero=exited_zero, blamed=blamed, lines=lines, jobs=jobs))


def _all_unknown(script: Script | None) -> tuple[StepResult, ...]:
    return tuple("unknown" for _ in script.steps) if script else ()


def _suspects(
    script: Script, results: tuple[StepResult, ...], diagnosis: Diagnosis | None, lines: tuple[str, ...]
) -> tuple[int, ...]:
    if diagnosis and diagnosis.blamed:
        return (diagnosis.blamed.index,)
    if not diagnosis and ran_tests(lines):
        return ()
    found = [index for index, result in enumerate(results) if result == "failed"]
    if not found:
        unknown = [index for index, result in enumerate(results) if result == "unknown"]
        found = [index for index in unknown if diagnosis or not script.steps[index].status_lost]
    return tuple(found[:_MOST_SUSPECTS])
