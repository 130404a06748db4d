"""What an outcome is evidence of. Needs no store."""

from dataclasses import dataclass

from dejavu.core._causes import Diagnosis, Failure, error_line, is_noise, output_lines, recognise
from dejavu.core._gates.patterns import script_of
from dejavu.core._model.calls import Call, Outcome
from dejavu.core._model.gates import fingerprint
from dejavu.core._scrub import scrub, without_secrets_of
from dejavu.core._shell import Script, mask_error


@dataclass(frozen=True, slots=True)
class CallResult:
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

    def shows(self, error_id: str) -> str | None:
        """The line of output that is this error."""
        return next((line for line in reversed(self.lines) if error_id_of(line) == error_id), None)


def error_id_of(error: str) -> str:
    return fingerprint(mask_error(error))


def read_outcome(call: Call, outcome: Outcome) -> CallResult:
    script = script_of(call) if call.tool == "bash" else None
    worked = outcome.status == "success"
    if worked and not (script and _can_hide_failure(script)):
        return CallResult(script, succeeded=True)
    answered = bool(script and script.diagnostic) and outcome.exit_code in (1, None) and not outcome.timed_out
    lines = without_secrets_of(call.subject, output_lines(outcome.output))
    failure = Failure(call.tool, script, lines, outcome.exit_code, outcome.timed_out, hidden=worked or answered)
    if not worked and is_noise(failure):
        return CallResult(script)
    diagnosis = recognise(failure)
    if failure.hidden and not diagnosis:
        return CallResult(script, succeeded=worked, lines=lines)
    error = scrub(diagnosis.line if diagnosis else error_line(lines))
    channel = "text" if worked else "flag" if outcome.exit_code is None else "exit"
    return CallResult(script, False, True, diagnosis, error, lines, channel, outcome.exit_code)


def _can_hide_failure(script: Script) -> bool:
    """Only one command's exit status reaches the host."""
    return len(script.steps) > 1 or not script.parsed
