"""What an outcome is evidence of. Needs no store."""

from dataclasses import dataclass

from dejavu.core._calls import Call, Outcome
from dejavu.core._causes import Failure, Finding, error_line, is_noise, output_lines, recognise
from dejavu.core._engine.patterns import script_of
from dejavu.core._lifecycle.model import fingerprint
from dejavu.core._scrub import scrub, without_secrets_of
from dejavu.core._shell import Script, mask_error


@dataclass(frozen=True, slots=True)
class Reading:
    script: Script | None
    succeeded: bool = False
    failed: bool = False
    """Neither is true of a diagnostic's exit 1, or of a fault of the environment."""
    finding: Finding | None = None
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


def read_outcome(call: Call, outcome: Outcome) -> Reading:
    script = script_of(call) if call.tool == "bash" else None
    worked = outcome.status == "success"
    if worked and not (script and _can_hide_failure(script)):
        return Reading(script, succeeded=True)
    answered = bool(script and script.diagnostic) and outcome.exit_code in (1, None) and not outcome.timed_out
    lines = without_secrets_of(call.subject, output_lines(outcome.output))
    failure = Failure(call.tool, script, lines, outcome.exit_code, outcome.timed_out, hidden=worked or answered)
    if not worked and is_noise(failure):
        return Reading(script)
    finding = recognise(failure)
    if failure.hidden and not finding:
        return Reading(script, succeeded=worked, lines=lines)
    error = scrub(finding.line if finding else error_line(lines))
    channel = "text" if worked else "flag" if outcome.exit_code is None else "exit"
    return Reading(script, False, True, finding, error, lines, channel, outcome.exit_code)


def _can_hide_failure(script: Script) -> bool:
    """Only one command's exit status reaches the host."""
    return len(script.commands) > 1 or not script.parsed
