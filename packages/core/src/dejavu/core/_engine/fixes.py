"""Follows a session's recent failures until something works, and keeps that as their correction."""

from dataclasses import replace

from dejavu.core._corrections import learn_correction
from dejavu.core._engine.reading import Reading, error_id_of
from dejavu.core._engine.visit import Visit
from dejavu.core._lifecycle import events
from dejavu.core._lifecycle.model import COMMAND, Correction, fingerprint
from dejavu.core._shell import Change, Script, parse
from dejavu.core._store.sessions import Miss

_SOON_SECONDS = 600
_SOON_STEPS = 6
_OPEN_MISSES = 4
_SOURCE_LENGTH = 4_000


def follow(visit: Visit, reading: Reading, change: Change | None, failed_keys: tuple[str, ...]) -> int:
    """Take in one call. Returns how often running it has now failed in this very way with nothing changed."""
    sessions, now, script = visit.book.store.sessions, visit.book.now, reading.script
    if script is None and change is None:
        return 0
    stored = sessions.trail(visit.call.session)
    trail = [miss for miss in stored if now - miss.at <= _SOON_SECONDS and miss.steps < _SOON_STEPS]
    if script and reading.succeeded:
        trail = [miss for miss in trail if not _learn(visit, miss, script)]
    trail = [_step(miss, script, change) for miss in trail]
    repeats = 0
    if script and failed_keys and len(script.source) <= _SOURCE_LENGTH:
        identity = fingerprint(script.signature.text, *script.signature.values, error_id_of(reading.error))
        earlier = next((miss for miss in trail if miss.identity == identity), None)
        repeats = earlier.repeats + 1 if earlier and visit.state.changed_at < earlier.at else 1
        trail = [miss for miss in trail if miss is not earlier]
        trail.append(Miss(script.source, reading.error, failed_keys, identity, now, repeats))
    if trail or stored:
        sessions.set_trail(visit.call.session, tuple(trail[-_OPEN_MISSES:]), now)
    return repeats


def _step(miss: Miss, script: Script | None, change: Change | None) -> Miss:
    installs = (script.source[:_SOURCE_LENGTH],) if script and change == "install" else ()
    return replace(
        miss,
        steps=miss.steps + (script is not None),
        installs=miss.installs + installs,
        edited=miss.edited or change == "edit",
    )


def _learn(visit: Visit, miss: Miss, worked: Script) -> bool:
    """True when the failure is settled: its fix was found, or the same command now works."""
    failed, installs = parse(miss.source), [parse(source) for source in miss.installs]
    settled = works_now = failed.signature == worked.signature
    for held in visit.book.find(visit.place.project, miss.keys).values():
        pattern = held.gate.pattern
        if works_now and pattern.kind != COMMAND and pattern.ceiling == "reminding":
            # No call can be seen to meet such a cause, so this is the only success that it will hear of.
            held, _ = visit.apply(held, events.Succeeded(visit.session, miss.edited))
        text = learn_correction(
            failed,
            worked,
            cause=pattern.kind,
            subject=pattern.text,
            error=miss.error,
            installs=installs,
            edited=miss.edited,
        )
        if text:
            visit.apply(held, events.Corrected(Correction(text, "learned", knows_fix=True)), by="learning")
            settled = True
    return settled
