"""The form in which a gate is stored, and the one place where it is converted.

These names are the format of `state.db`, so they never change, and a new field needs a default. The model's names may.
"""

from typing import Literal

import msgspec

from dejavu.core._model import gates as model
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._model.premises import Premise
from dejavu.core._store.encoding import ENCODER

_Status = Literal["watching", "reminding", "blocking"]


class _Stored(msgspec.Struct, frozen=True, omit_defaults=True):
    """A field at its default is left out."""


class _Pattern(_Stored, frozen=True):
    key: str
    kind: str
    tool: str
    text: str
    portable: bool = False
    ceiling: _Status = "blocking"


class _Correction(_Stored, frozen=True):
    text: str
    author: Literal["default", "learned", "agent", "user"] = "default"
    knows_fix: bool = False
    foreign: bool = False


class _Attempt(_Stored, frozen=True):
    key: str
    setting: str
    values: tuple[str, ...] = ()
    blames_value: bool = False
    prepared: bool = False
    folder: str = ""
    line: str = ""


class _Fault(_Stored, frozen=True):
    error: str = ""
    error_id: str = ""
    needs_program: str | None = None
    needs_path: str | None = None
    needs_task: str | None = None
    network: bool = False
    shell: str = ""
    premises: tuple[tuple[str, str, str, str], ...] = ()


class _Evidence(_Stored, frozen=True):
    first_seen: float
    last_seen: float
    failures: int = 0
    sessions: int = 0
    recent_sessions: tuple[str, ...] = ()
    fault: _Fault = _Fault()
    attempts: tuple[_Attempt, ...] = ()
    recoveries: int = 0
    recoveries_after_edit: int = 0
    tried: tuple[str, ...] = ()
    alike_in: tuple[str, ...] = ()


class _Votes(_Stored, frozen=True):
    count: int = 0
    sessions: tuple[str, ...] = ()


class _Round(_Stored, frozen=True):
    failures: _Votes = _Votes()
    recurrences: _Votes = _Votes()
    overrides: _Votes = _Votes()
    successes: int = 0
    streak: int = 0
    unsteady: int = 0
    reminders: int = 0
    firings_since_failure: int = 0


class _Record(_Stored, frozen=True):
    promoted_at: float | None = None
    failures_before: int = 0
    reminders: int = 0
    blocks: int = 0
    notes: int = 0
    overrides: int = 0
    rewrites: int = 0


class _Fix(_Stored, frozen=True):
    kind: str
    target: tuple[str, ...]
    old: tuple[str, ...] = ()
    new: tuple[str, ...] = ()
    failing_word: str = ""
    working_word: str = ""
    cause: str = ""
    mistakes: tuple[str, ...] = ()
    certain: bool = False
    works: tuple[str, ...] = ()
    sessions: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    shell: str = ""
    advice_only: bool = False
    premises: tuple[tuple[str, str, str, str], ...] = ()


class _Gate(_Stored, frozen=True):
    pattern: _Pattern
    correction: _Correction
    evidence: _Evidence
    touched_at: float
    phase: Literal["gathering", "active", "healed", "taught", "expired", "demoted", "disabled"] = "gathering"
    round: _Round = _Round()
    record: _Record = _Record()
    limit: _Status = "blocking"
    listed: bool = False
    vouched: bool = False
    trusted: bool = True
    fix: _Fix | None = None


def encode_gate(gate: model.Gate) -> str:
    pattern, correction, record = gate.pattern, gate.correction, gate.record
    stored = _Gate(
        pattern=_Pattern(pattern.key, pattern.kind, pattern.tool, pattern.text, pattern.portable, pattern.ceiling),
        correction=_Correction(correction.text, correction.author, correction.knows_fix, correction.foreign),
        evidence=_stored_evidence(gate.evidence),
        touched_at=gate.touched_at,
        phase=gate.phase,
        round=_stored_round(gate.round),
        record=_Record(
            promoted_at=record.promoted_at,
            failures_before=record.failures_before,
            reminders=record.reminders,
            blocks=record.blocks,
            notes=record.notes,
            overrides=record.overrides,
            rewrites=record.rewrites,
        ),
        limit=gate.limit,
        listed=gate.listed,
        vouched=gate.vouched,
        trusted=gate.trusted,
        fix=_stored_fix(gate.fix) if gate.fix else None,
    )
    return ENCODER.encode(stored).decode()


def decode_gate(data: bytes) -> model.Gate:
    """Raises `ValueError` for a damaged record."""
    stored = msgspec.json.decode(data, type=_Gate)
    pattern, correction, record = stored.pattern, stored.correction, stored.record
    return model.Gate(
        pattern=model.Pattern(pattern.key, pattern.kind, pattern.tool, pattern.text, pattern.portable, pattern.ceiling),
        correction=model.Correction(correction.text, correction.author, correction.knows_fix, correction.foreign),
        evidence=_evidence(stored.evidence),
        touched_at=stored.touched_at,
        phase=stored.phase,
        round=_round(stored.round),
        record=model.Record(
            promoted_at=record.promoted_at,
            failures_before=record.failures_before,
            reminders=record.reminders,
            blocks=record.blocks,
            notes=record.notes,
            overrides=record.overrides,
            rewrites=record.rewrites,
        ),
        limit=stored.limit,
        listed=stored.listed,
        vouched=stored.vouched,
        trusted=stored.trusted,
        fix=_fix(stored.fix) if stored.fix else None,
    )


def _stored_evidence(evidence: model.Evidence) -> _Evidence:
    fault = evidence.fault
    return _Evidence(
        first_seen=evidence.first_seen,
        last_seen=evidence.last_seen,
        failures=evidence.failures,
        sessions=evidence.sessions,
        recent_sessions=evidence.recent_sessions,
        fault=_Fault(
            fault.error,
            fault.error_id,
            fault.needs_program,
            fault.needs_path,
            fault.needs_task,
            fault.network,
            fault.shell,
            fault.premises,
        ),
        attempts=tuple(
            _Attempt(each.key, each.setting, each.values, each.blames_value, each.prepared, each.folder, each.line)
            for each in evidence.attempts
        ),
        recoveries=evidence.recoveries,
        recoveries_after_edit=evidence.recoveries_after_edit,
        tried=evidence.tried,
        alike_in=evidence.alike_in,
    )


def _evidence(stored: _Evidence) -> model.Evidence:
    fault = stored.fault
    return model.Evidence(
        first_seen=stored.first_seen,
        last_seen=stored.last_seen,
        failures=stored.failures,
        sessions=stored.sessions,
        recent_sessions=stored.recent_sessions,
        fault=model.Fault(
            fault.error,
            fault.error_id,
            fault.needs_program,
            fault.needs_path,
            fault.needs_task,
            fault.network,
            fault.shell,
            tuple(map(Premise._make, fault.premises)),
        ),
        attempts=tuple(
            model.Attempt(each.key, each.setting, each.values, each.blames_value, each.prepared, each.folder, each.line)
            for each in stored.attempts
        ),
        recoveries=stored.recoveries,
        recoveries_after_edit=stored.recoveries_after_edit,
        tried=stored.tried,
        alike_in=stored.alike_in,
    )


def _stored_round(counts: model.Round) -> _Round:
    return _Round(
        failures=_Votes(counts.failures.count, counts.failures.sessions),
        recurrences=_Votes(counts.recurrences.count, counts.recurrences.sessions),
        overrides=_Votes(counts.overrides.count, counts.overrides.sessions),
        successes=counts.successes,
        streak=counts.streak,
        unsteady=counts.unsteady,
        reminders=counts.reminders,
        firings_since_failure=counts.firings_since_failure,
    )


def _round(stored: _Round) -> model.Round:
    return model.Round(
        failures=model.Votes(stored.failures.count, stored.failures.sessions),
        recurrences=model.Votes(stored.recurrences.count, stored.recurrences.sessions),
        overrides=model.Votes(stored.overrides.count, stored.overrides.sessions),
        successes=stored.successes,
        streak=stored.streak,
        unsteady=stored.unsteady,
        reminders=stored.reminders,
        firings_since_failure=stored.firings_since_failure,
    )


def _stored_fix(learned: LearnedFix) -> _Fix:
    return _Fix(
        kind=learned.fix.kind,
        target=learned.fix.target,
        old=learned.fix.old,
        new=learned.fix.new,
        failing_word=learned.failing_word,
        working_word=learned.working_word,
        cause=learned.cause,
        mistakes=learned.mistakes,
        certain=learned.certain,
        works=learned.works,
        sessions=learned.sessions,
        folders=learned.folders,
        shell=learned.shell,
        advice_only=learned.advice_only,
        premises=learned.premises,
    )


def _fix(stored: _Fix) -> LearnedFix:
    return LearnedFix(
        fix=Fix(stored.kind, stored.target, stored.old, stored.new),
        failing_word=stored.failing_word,
        working_word=stored.working_word,
        cause=stored.cause,
        mistakes=stored.mistakes,
        certain=stored.certain,
        works=stored.works,
        sessions=stored.sessions,
        folders=stored.folders,
        shell=stored.shell,
        advice_only=stored.advice_only,
        premises=tuple(map(Premise._make, stored.premises)),
    )
