"""The state machine: the only place where a gate changes."""

from dataclasses import replace
from typing import NamedTuple, assert_never

from dejavu.core._lifecycle import counting, events
from dejavu.core._lifecycle.policy import failures_needed, is_proven
from dejavu.core._lifecycle.retention import DAY, Tier, tier_of
from dejavu.core._model.gates import AUTHORS, FIX, Correction, Evidence, Gate, Pattern, Phase, Round, Status
from dejavu.core._settings import Settings

_VOTING_SESSIONS = 2
_SILENCED: tuple[Phase, ...] = ("demoted", "disabled")


class Transition(NamedTuple):
    """What an event leads to."""

    gate: Gate | None
    """None when the pattern is forgotten."""
    effects: tuple[str, ...] = ()
    """Names of events for the log."""


def new_gate(pattern: Pattern, correction: Correction, now: float) -> Gate:
    return Gate(pattern, correction, Evidence(first_seen=now, last_seen=now), touched_at=now)


def advance(gate: Gate, event: events.Event, now: float, settings: Settings) -> Transition:
    match event:
        case events.Failed():
            return _fail(gate, event, now, settings)
        case events.Tried():
            return Transition(counting.add_tried(gate, event.commands))
        case events.Succeeded():
            return _succeed(gate, event, now, settings)
        case events.Fired():
            return _fire(gate, event, settings)
        case events.Corrected():
            return _correct(gate, event.correction, now)
        case events.Fixed():
            return _fixed(gate, event, now)
        case events.Followed():
            # Once a day is enough to keep it from expiring, and spares the other calls a write.
            return Transition(replace(gate, touched_at=now) if now - gate.touched_at > DAY else gate)
        case events.Doubted():
            return _doubt(gate)
        case events.Withdrawn():
            return _withdraw(gate)
        case events.Set():
            return _set(gate, event.status, now)
        case events.Disabled():
            return Transition(replace(_retire(gate, "disabled"), listed=False), ("disabled",))
        case events.Listed():
            return _list(gate, event, now)
        case events.Merged():
            return _merge(gate, event.other, now, settings)
        case events.Aged():
            return _age(gate, event.due)
        case events.Inspected():
            return _inspect(gate, now)
        case events.Questioned():
            return _question(gate, settings)
        case _:
            assert_never(event)


def _fail(gate: Gate, failed: events.Failed, now: float, settings: Settings) -> Transition:
    was = gate.phase
    gate = counting.count_failure(gate, failed, now, settings)
    if was == "active":
        votes = gate.round.recurrences
        if votes.count >= settings.demote_recurrences and len(votes.sessions) >= _VOTING_SESSIONS:
            return Transition(_retire(gate, "demoted"), ("detected", "recurred-after-gate", "demoted"))
        return Transition(gate, ("detected", "recurred-after-gate"))
    if was == "taught":
        return Transition(_activate(gate, now), ("detected", "recurred-after-gate", "promoted"))
    if failed.promotable and _has_earned_promotion(gate, settings):
        return Transition(_activate(gate, now), ("detected", "promoted"))
    return Transition(gate, ("detected",))


def _succeed(gate: Gate, succeeded: events.Succeeded, now: float, settings: Settings) -> Transition:
    if now < gate.evidence.last_seen and gate.evidence.failures:
        # Old history says nothing about a failure that came after it.
        return Transition(gate)
    if gate.phase != "active" and not gate.round.failures.count:
        return Transition(gate)
    gate = counting.count_success(gate, succeeded)
    if not gate.trusted:
        # Retiring it would rewrite a file that the whole team shares, on the word of a machine where it never failed.
        return Transition(gate)
    votes = gate.round.overrides
    if gate.phase == "active" and votes.count >= settings.demote_overrides and len(votes.sessions) >= _VOTING_SESSIONS:
        return Transition(_retire(gate, "demoted"), ("demoted",))
    if gate.round.streak < settings.heal_successes:
        return Transition(gate)
    if gate.phase == "active":
        # Like the failures, the fix has to be proven anew.
        unproven = gate.fix and replace(gate.fix, sessions=())
        return Transition(replace(_retire(gate, "healed"), fix=unproven), ("healed",))
    return Transition(replace(gate, round=Round()))


def _fire(gate: Gate, fired: events.Fired, settings: Settings) -> Transition:
    gate = counting.count_firing(gate, fired)
    heeded = gate.round.reminders >= settings.taught_reminders and not gate.round.recurrences.count
    # A gate that hands over the fix goes on being of use for as long as the mistake is tried.
    if fired.how == "reminded" and gate.phase == "active" and heeded and not gate.fix:
        return Transition(_retire(gate, "taught"), ("reminded", "taught"))
    return Transition(gate, (fired.how,))


def _correct(gate: Gate, correction: Correction, now: float) -> Transition:
    if correction == gate.correction or _better(gate.correction, correction) is not correction:
        return Transition(gate)
    if correction.author in ("agent", "user"):
        gate = replace(gate, listed=gate.phase != "disabled", touched_at=max(now, gate.touched_at))
    return Transition(replace(gate, correction=correction), ("corrected",))


def _fixed(gate: Gate, fixed: events.Fixed, now: float) -> Transition:
    learned = counting.add_fixes(gate.fix, fixed.learned)
    # An install that is itself the fix, as `pip3 install` is for `pip install`, has not ended what failed.
    gate = replace(gate, fix=learned, touched_at=max(now, gate.touched_at))
    effects = ["fixed"]
    if fixed.correction != gate.correction and _better(gate.correction, fixed.correction) is fixed.correction:
        gate = replace(gate, correction=fixed.correction)
        effects.append("corrected")
    if learned.proven and gate.phase not in ("active", *_SILENCED):
        gate = _activate(gate, now)
        effects.append("promoted")
    return Transition(gate, tuple(effects))


def _doubt(gate: Gate) -> Transition:
    if gate.fix is None or gate.fix.advice_only:
        return Transition(gate)
    return Transition(replace(gate, fix=replace(gate.fix, advice_only=True)), ("doubted",))


def _withdraw(gate: Gate) -> Transition:
    is_written = gate.correction.author in ("agent", "user")
    if gate.pattern.kind == FIX and (is_written or gate.phase in _SILENCED):
        # It cannot meet a call without its fix, and a person's word on it must not be lost.
        return Transition(gate)
    if gate.pattern.kind == FIX:
        return Transition(None, ("withdrawn",))
    return Transition(
        replace(gate, fix=None, correction=gate.correction if is_written else Correction("")), ("withdrawn",)
    )


def _set(gate: Gate, status: Status, now: float) -> Transition:
    gate = replace(gate, trusted=True, listed=True, touched_at=now)
    if status == "watching":
        return Transition(_retire(gate, "demoted"), ("demoted",))
    evidence = replace(gate.evidence, recoveries=0, recoveries_after_edit=0)
    return Transition(
        _activate(replace(gate, vouched=True, limit=status, round=Round(), evidence=evidence), now), ("enforced",)
    )


def _list(gate: Gate, listed: events.Listed, now: float) -> Transition:
    is_own_writing = gate.correction.author == "user" and not gate.correction.foreign
    if listed.correction.text != gate.correction.text and not (is_own_writing and listed.correction.foreign):
        gate = replace(gate, correction=listed.correction)
    gate = replace(gate, listed=True, trusted=gate.evidence.failures > 0 or not listed.correction.foreign)
    if gate.phase == "demoted":
        return Transition(gate)
    if listed.status == "watching":
        return Transition(replace(gate, phase="gathering") if gate.phase == "disabled" else gate)
    return Transition(_activate(replace(gate, vouched=True, limit=listed.status, touched_at=now), now))


def _merge(gate: Gate, other: Gate, now: float, settings: Settings) -> Transition:
    # A person's no holds wherever it was said, and a gate in force stays in force.
    precedence: tuple[Phase, ...] = ("disabled", "demoted", "active", "taught", gate.phase)
    phase = next(phase for phase in precedence if phase in (gate.phase, other.phase))
    merged = replace(
        counting.add_up(gate, other),
        phase=phase,
        correction=_better(other.correction, gate.correction),
        fix=counting.add_fixes(other.fix, gate.fix) if gate.fix else other.fix,
        listed=(gate.listed or other.listed) and phase != "disabled",
    )
    if phase not in ("active", "taught") and _has_earned_promotion(merged, settings):
        return Transition(_activate(merged, now), ("went-global", "promoted"))
    return Transition(merged, ("went-global",))


def _age(gate: Gate, due: bool) -> Transition:
    if not due or tier_of(gate) >= Tier.WRITTEN:
        return Transition(gate)
    return Transition(None, ("expired",))


def _inspect(gate: Gate, now: float) -> Transition:
    # A day's grace, for clocks that disagree. A date further ahead would keep the gate from ever expiring.
    dates = (gate.evidence.first_seen, gate.evidence.last_seen, gate.touched_at)
    one, other, touched_at = (date if 0 <= date <= now + DAY else now for date in dates)
    evidence = replace(gate.evidence, first_seen=min(one, other), last_seen=max(one, other))
    inspected = replace(gate, evidence=evidence, touched_at=touched_at)
    return Transition(gate) if inspected == gate else Transition(inspected, ("repaired",))


def _question(gate: Gate, settings: Settings) -> Transition:
    if gate.phase != "active" or gate.vouched or is_proven(gate, settings):
        return Transition(gate)
    return Transition(replace(gate, phase="gathering"), ("repaired",))


def _has_earned_promotion(gate: Gate, settings: Settings) -> bool:
    is_shell = gate.pattern.tool == "bash"
    if gate.phase in _SILENCED or (is_shell and gate.pattern.ceiling == "watching"):
        return False
    if gate.fix and gate.fix.proven:
        return True
    failures = gate.round.failures
    return failures.count >= failures_needed(gate, settings) and len(failures.sessions) >= settings.promote_sessions


def _activate(gate: Gate, now: float) -> Gate:
    record = gate.record
    if record.promoted_at is None:
        record = replace(record, promoted_at=now, failures_before=gate.evidence.failures)
    return replace(gate, phase="active", listed=True, record=record)


def _retire(gate: Gate, phase: Phase) -> Gate:
    return replace(gate, phase=phase, round=Round())


def _better(current: Correction, offered: Correction) -> Correction:
    """The newer wins among equals."""
    return offered if AUTHORS.index(offered.author) >= AUTHORS.index(current.author) else current
