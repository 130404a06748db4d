"""When a gate may deny or rewrite a call: only when the call is all but sure to fail. Every reason not to is here."""

from typing import Literal, NamedTuple

from msgspec import Struct

from dejavu.core._causes import cause_named, is_rate_limit
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import STATUSES, Attempt, Gate, ReminderState, Status
from dejavu.core._settings import Settings

SIBLING_SECONDS = 0.5
_REVIEW_FIRINGS = 10
_LASTING_NETWORK_FAULT = 2 * DAY


class Circumstances(Struct, frozen=True):
    """What is known about a call that meets a gate, before it runs."""

    has_failed_like: bool = True
    """Whether it has failed with these values, in this folder and after these steps."""
    parsed: bool = True
    diagnostic: bool = False
    optional: bool = False
    runs_fresh_file: bool = False
    failed_premise: str | None = None
    changed_at: float = 0
    """The latest change of any kind, in the project or by the session."""
    installed_at: float = 0
    """The latest install in the project, by any session."""
    repaired_at: float = 0
    """The latest step of this session that may have ended the cause."""


class Judgement(NamedTuple):
    """What one gate would do about a call."""

    action: Literal["run", "remind", "block"]
    reason: str


def status_of(gate: Gate) -> Status:
    if gate.phase != "active":
        return "watching"
    earned: Status = "reminding" if gate.trusted and doubt_about(gate) else "blocking"
    return min(earned, gate.pattern.ceiling, gate.limit, key=STATUSES.index)


def is_proven(gate: Gate, settings: Settings) -> bool:
    """Whether it has failed often enough for a gate over its whole life, whatever has retired it since."""
    if gate.fix and gate.fix.proven:
        return True
    needed = min(settings.promote_count, failures_needed(gate, settings))
    return gate.evidence.failures >= needed and gate.evidence.sessions >= settings.promote_sessions


def failures_needed(gate: Gate, settings: Settings) -> int:
    """How many failures put a gate in force. A hang that can be stopped costs too much to wait for a third."""
    cause = gate.fix.cause if gate.fix else gate.pattern.kind
    if cause_named(cause).lacks == "time" and gate.pattern.ceiling == "blocking":
        return min(settings.promote_count, settings.promote_sessions)
    if gate.pattern.tool in FILE_TOOLS and not gate.fix:
        return settings.promote_count_probe
    return settings.promote_count


def needs_review(gate: Gate) -> bool:
    return gate.round.firings_since_failure >= _REVIEW_FIRINGS


def judge(gate: Gate, call: Circumstances, reminder: ReminderState | None, now: float) -> Judgement:
    if doubt := doubt_about(gate) or _doubt_about_call(gate, call):
        return Judgement("run", doubt)
    if reminder is None:
        return Judgement("remind", "it is this session's first attempt")
    if reminder.stage == "reminded" and now - reminder.at <= SIBLING_SECONDS:
        return Judgement("remind", "it was sent together with the first attempt")
    if reminder.stage != "blocked":
        return Judgement("run", "this session was reminded, and this is its retry")
    if call.changed_at > reminder.at:
        return Judgement("run", "something has changed since the block")
    if now - reminder.at > DAY:
        return Judgement("run", "the block is over a day old")
    return Judgement("block", "it failed again after the reminder, and nothing has changed")


def doubt_about(gate: Gate) -> str | None:
    """Why the gate denies no call at all, if there is a reason."""
    evidence = gate.evidence
    needs_edits = evidence.recoveries_after_edit * 2 > evidence.recoveries
    has_lasted = evidence.last_seen - evidence.first_seen >= _LASTING_NETWORK_FAULT and not evidence.recoveries
    return _doubt_about_standing(gate) or _first({
        "a pattern of its kind is only watched or noted": gate.pattern.ceiling != "blocking",
        "edits usually come between its failure and its success": needs_edits,
        "its error has not been the same each time": gate.round.unsteady > 0,
        "its error is a rate limit, which passes": is_rate_limit(evidence.fault.error),
        "its error is the network's, and may have passed": evidence.fault.network and not has_lasted,
    })  # fmt: skip


def doubt_about_rewriting(gate: Gate, call: Circumstances) -> str | None:
    """Why autofix may not apply the gate's fix to the call, if there is a reason.

    A rewrite costs no turn, so checks get one too, and an install by another session does not hold it back.
    """
    doubts = {
        "its fix has not worked in two sessions": not (gate.fix and gate.fix.proven),
        "its fix is only advice": bool(gate.fix and gate.fix.advice_only),
    }
    return _doubt_about_standing(gate) or _first(doubts) or _doubt_about_failing(gate, call)


def _doubt_about_standing(gate: Gate) -> str | None:
    return _first({
        f"the gate is not in force ({gate.phase})": gate.phase != "active",
        "the gate came with the repository and is not trusted yet": not gate.trusted,
        "the gate is set to notes only": gate.limit != "blocking",
        "it has also succeeded since it began to fail": gate.round.successes > 0,
    })  # fmt: skip


def _doubt_about_call(gate: Gate, call: Circumstances) -> str | None:
    doubts = {
        "a diagnostic is never denied": call.diagnostic,
        "something was installed since it last failed": call.installed_at > gate.touched_at,
    }
    return _first(doubts) or _doubt_about_failing(gate, call)


def _doubt_about_failing(gate: Gate, call: Circumstances) -> str | None:
    return _first({
        "the command could not be parsed": not call.parsed,
        "the line allows for its failure, or may not reach it": call.optional,
        "it runs a file written in this session": call.runs_fresh_file,
        f"a premise has failed: {call.failed_premise}": call.failed_premise is not None,
        "this session has done something that may have ended its cause": call.repaired_at > gate.evidence.last_seen,
        "it has not failed with these values, in this folder, after these steps": not call.has_failed_like,
    })  # fmt: skip


def _first(doubts: dict[str, bool]) -> str | None:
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
