"""When a gate may deny a call: only when the call is all but sure to fail."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import STATUSES, Attempt, Gate, ReminderState, Status
from dejavu.core._settings import Settings

SIBLING_SECONDS = 0.5
_REVIEW_FIRINGS = 10


@dataclass(frozen=True, slots=True)
class Circumstances:
    """What is known about a call that meets a gate, before it runs."""

    attempt: Attempt
    parsed: bool = True
    diagnostic: bool = False
    optional: bool = False
    runs_fresh_file: bool = False
    cause_is_gone: bool = False
    changed_at: float = 0
    installed_at: float = 0


class Verdict(NamedTuple):
    action: Literal["run", "remind", "block"]
    reason: str


def status_of(gate: Gate) -> Status:
    if gate.phase != "active":
        return "watching"
    earned: Status = "reminding" if gate.trusted and doubt_about(gate) else "blocking"
    return min(earned, gate.pattern.ceiling, gate.limit, key=STATUSES.index)


def is_proven(gate: Gate, settings: Settings) -> bool:
    """Whether it has failed often enough for a gate over its whole life, whatever has retired it since."""
    return gate.evidence.failures >= settings.promote_count and gate.evidence.sessions >= settings.promote_sessions


def needs_review(gate: Gate) -> bool:
    return gate.round.firings_since_failure >= _REVIEW_FIRINGS


def judge(gate: Gate, call: Circumstances, reminder: ReminderState | None, now: float) -> Verdict:
    if doubt := doubt_about(gate) or _doubt_about_call(gate, call):
        return Verdict("run", doubt)
    if reminder is None:
        return Verdict("remind", "it is this session's first attempt")
    if reminder.stage == "reminded" and now - reminder.at <= SIBLING_SECONDS:
        return Verdict("remind", "it was sent together with the first attempt")
    if reminder.stage != "blocked":
        return Verdict("run", "this session was reminded, and this is its retry")
    if call.changed_at > reminder.at:
        return Verdict("run", "something has changed since the block")
    if now - reminder.at > DAY:
        return Verdict("run", "the block is over a day old")
    return Verdict("block", "it failed again after the reminder, and nothing has changed")


def doubt_about(gate: Gate) -> str | None:
    evidence = gate.evidence
    doubts = {
        f"the gate is not in force ({gate.phase})": gate.phase != "active",
        "the gate came with the repository and is not trusted yet": not gate.trusted,
        "a pattern of its kind is only watched or noted": gate.pattern.ceiling != "blocking",
        "the gate is set to notes only": gate.limit != "blocking",
        "it has also succeeded since it began to fail": gate.round.successes > 0,
        "edits usually come between its failure and its success": evidence.recoveries_after_edit * 2
        > evidence.recoveries,
        "its error has not been the same each time": gate.round.unsteady > 0,
    }
    return next((doubt for doubt, holds in doubts.items() if holds), None)


def _doubt_about_call(gate: Gate, call: Circumstances) -> str | None:
    doubts = {
        "the command could not be parsed": not call.parsed,
        "a diagnostic is never denied": call.diagnostic,
        "the line allows for its failure, or may not reach it": call.optional,
        "it runs a file written in this session": call.runs_fresh_file,
        "what was missing is there now": call.cause_is_gone,
        "something was installed since it last failed": call.installed_at > gate.touched_at,
        "it has not failed with these values, in this folder, after these steps": not has_failed_like(
            call.attempt, gate.evidence.attempts
        ),
    }
    return next((doubt for doubt, holds in doubts.items() if holds), None)


def has_failed_like(attempt: Attempt, failed: tuple[Attempt, ...]) -> bool:
    if not failed:
        # Enforced on a person's word. Which values were at fault is not known, and another may be the fix.
        return not (attempt.values or attempt.prepared)
    same_command = [past for past in failed if past.key == attempt.key and len(past.values) == len(attempt.values)]
    if not any(_is_set_like(attempt, past) for past in same_command):
        return False
    if any(past.blames_value for past in same_command):
        return any(past.values == attempt.values for past in same_command)
    seen_values = map(set, zip(*(past.values for past in same_command), strict=True))
    return all(len(seen) > 1 or value in seen for value, seen in zip(attempt.values, seen_values, strict=True))


def _is_set_like(attempt: Attempt, past: Attempt) -> bool:
    return past.setting == attempt.setting and past.folder in ("", attempt.folder) and past.line in ("", attempt.line)
