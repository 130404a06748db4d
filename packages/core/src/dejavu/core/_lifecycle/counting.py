"""The arithmetic of evidence. What the counts lead to is the state machine's business."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from dejavu.core._lifecycle import events
from dejavu.core._model.fixes import LearnedFix
from dejavu.core._model.gates import STATUSES, Evidence, Gate, Pattern, Record, Round, Votes
from dejavu.core._settings import Settings

_T = TypeVar("_T")
_REMEMBERED_SESSIONS = 20
_REMEMBERED_ATTEMPTS = 12
_MOST_TRIED = 3


def count_failure(gate: Gate, failed: events.Failed, now: float, settings: Settings) -> Gate:
    evidence, round_ = gate.evidence, gate.round
    is_first = not evidence.failures
    error_changed = round_.failures.count > 0 and failed.fault.error_id != evidence.fault.error_id
    # A real error line is never given up for none, nor for one from older history.
    is_news = is_first or (now >= evidence.last_seen and bool(failed.fault.error))
    is_outdated = gate.correction.author == "default"
    is_alike = failed.fault.error_id == evidence.fault.error_id
    is_own = failed.pattern.key == gate.key
    return replace(
        gate,
        pattern=_pattern_after(gate, failed.pattern) if is_own else gate.pattern,
        correction=failed.advice if is_own and is_news and is_outdated else gate.correction,
        trusted=True,
        touched_at=max(now, gate.touched_at),
        evidence=replace(
            evidence,
            first_seen=now if is_first else min(now, evidence.first_seen),
            last_seen=now if is_first else max(now, evidence.last_seen),
            failures=evidence.failures + 1,
            sessions=evidence.sessions + (failed.session not in evidence.recent_sessions),
            recent_sessions=_latest((*evidence.recent_sessions, failed.session), _REMEMBERED_SESSIONS),
            fault=failed.fault if is_news else evidence.fault,
            attempts=_latest((*evidence.attempts, failed.attempt), _REMEMBERED_ATTEMPTS),
            tried=evidence.tried if is_alike else (),
            alike_in=_latest((*(evidence.alike_in if is_alike else ()), failed.session), _REMEMBERED_SESSIONS),
        ),
        round=replace(
            round_,
            failures=_vote(round_.failures, failed.session),
            recurrences=_vote(round_.recurrences, failed.session) if failed.ignored_reminder else round_.recurrences,
            streak=0,
            unsteady=settings.promote_count - 1 if error_changed else max(0, round_.unsteady - 1),
            firings_since_failure=0,
        ),
    )


def add_tried(gate: Gate, commands: Iterable[str]) -> Gate:
    return replace(gate, evidence=replace(gate.evidence, tried=_latest((*gate.evidence.tried, *commands), _MOST_TRIED)))


def _pattern_after(gate: Gate, failed: Pattern) -> Pattern:
    """A gate may deny as soon as it has failed in one call that can be denied."""
    if not gate.evidence.failures:
        return failed
    return replace(gate.pattern, ceiling=max(gate.pattern.ceiling, failed.ceiling, key=STATUSES.index))


def add_fixes(older: LearnedFix | None, newer: LearnedFix) -> LearnedFix:
    """One fix with the evidence of both. Of two different fixes, the newer."""
    if older is None or not older.is_same_as(newer):
        return newer
    return replace(
        newer,
        mistakes=_latest(older.mistakes + newer.mistakes, _REMEMBERED_ATTEMPTS),
        certain=older.certain and newer.certain,
        works=_latest(older.works + newer.works, _REMEMBERED_ATTEMPTS),
        sessions=_latest(older.sessions + newer.sessions, _REMEMBERED_SESSIONS),
        folders=_latest(older.folders + newer.folders, _REMEMBERED_ATTEMPTS),
        advice_only=older.advice_only or newer.advice_only,
    )


def count_success(gate: Gate, succeeded: events.Succeeded) -> Gate:
    evidence, round_ = gate.evidence, gate.round
    if round_.failures.count and not round_.streak:
        evidence = replace(
            evidence,
            recoveries=evidence.recoveries + 1,
            recoveries_after_edit=evidence.recoveries_after_edit + succeeded.after_edit,
        )
    overrides = _vote(round_.overrides, succeeded.session) if succeeded.overridden else round_.overrides
    round_ = replace(round_, successes=round_.successes + 1, streak=round_.streak + 1, overrides=overrides)
    return replace(gate, evidence=evidence, round=round_)


def count_firing(gate: Gate, fired: events.Fired) -> Gate:
    record, round_, how = gate.record, gate.round, fired.how
    is_denial = how in ("reminded", "blocked") and fired.is_evidence
    return replace(
        gate,
        record=replace(
            record,
            reminders=record.reminders + (how == "reminded"),
            blocks=record.blocks + (how == "blocked"),
            notes=record.notes + (how == "noted"),
            overrides=record.overrides + (how == "override"),
            rewrites=record.rewrites + (how == "rewritten"),
        ),
        round=replace(
            round_,
            reminders=round_.reminders + (is_denial and how == "reminded"),
            firings_since_failure=round_.firings_since_failure + (is_denial and not gate.fix),
        ),
    )


def add_up(gate: Gate, other: Gate) -> Gate:
    """One gate with the counts of both."""
    older, newer = sorted((other, gate), key=lambda each: each.evidence.last_seen)
    same_error = older.evidence.fault.error_id == newer.evidence.fault.error_id
    return replace(
        gate,
        touched_at=max(gate.touched_at, other.touched_at),
        vouched=gate.vouched or other.vouched,
        limit=min(gate.limit, other.limit, key=STATUSES.index),
        evidence=_add_evidence(older.evidence, newer.evidence),
        record=_add_records(gate, other),
        round=Round(
            failures=_add_votes(older.round.failures, newer.round.failures),
            recurrences=_add_votes(older.round.recurrences, newer.round.recurrences),
            overrides=_add_votes(older.round.overrides, newer.round.overrides),
            successes=older.round.successes + newer.round.successes,
            streak=newer.round.streak,
            unsteady=max(older.round.unsteady, newer.round.unsteady, 0 if same_error else 2),
            reminders=older.round.reminders + newer.round.reminders,
            firings_since_failure=newer.round.firings_since_failure,
        ),
    )


def _add_evidence(older: Evidence, newer: Evidence) -> Evidence:
    shared_sessions = len({*older.recent_sessions} & {*newer.recent_sessions})
    return replace(
        newer,
        first_seen=min(older.first_seen, newer.first_seen),
        failures=older.failures + newer.failures,
        sessions=older.sessions + newer.sessions - shared_sessions,
        recent_sessions=_latest(older.recent_sessions + newer.recent_sessions, _REMEMBERED_SESSIONS),
        attempts=_latest(older.attempts + newer.attempts, _REMEMBERED_ATTEMPTS),
        recoveries=older.recoveries + newer.recoveries,
        recoveries_after_edit=older.recoveries_after_edit + newer.recoveries_after_edit,
    )


def _add_records(*gates: Gate) -> Record:
    records = [gate.record for gate in gates]
    return Record(
        promoted_at=min((record.promoted_at for record in records if record.promoted_at is not None), default=None),
        failures_before=sum(gate.evidence.failures - gate.failures_since_promotion for gate in gates),
        reminders=sum(record.reminders for record in records),
        blocks=sum(record.blocks for record in records),
        notes=sum(record.notes for record in records),
        overrides=sum(record.overrides for record in records),
        rewrites=sum(record.rewrites for record in records),
    )


def _vote(votes: Votes, session: str) -> Votes:
    return _add_votes(votes, Votes(1, (session,)))


def _add_votes(one: Votes, other: Votes) -> Votes:
    return Votes(one.count + other.count, _latest(one.sessions + other.sessions, _REMEMBERED_SESSIONS))


def _latest(items: Iterable[_T], limit: int) -> tuple[_T, ...]:
    """The last `limit` distinct items, oldest first."""
    newest_first = list(dict.fromkeys(reversed(list(items))))
    return tuple(reversed(newest_first[:limit]))
