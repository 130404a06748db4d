"""Follows a session's recent failures until something works, and keeps that as their correction."""

from dataclasses import replace

from dejavu.core._corrections import learn_correction
from dejavu.core._gates.context import CallContext
from dejavu.core._gates.results import CallResult, error_id_of
from dejavu.core._lifecycle import events
from dejavu.core._model.gates import COMMAND, Correction, fingerprint
from dejavu.core._shell import Change, Script, parse
from dejavu.core._store.sessions import RecentFailure

_SOON_SECONDS = 600
_SOON_STEPS = 6
_OPEN_MISSES = 4
_SOURCE_LENGTH = 4_000


def follow(context: CallContext, result: CallResult, change: Change | None, failed_keys: tuple[str, ...]) -> int:
    """Take in one call. Returns how often running it has now failed in this very way with nothing changed."""
    sessions, now, script = context.service.store.sessions, context.service.now, result.script
    if script is None and change is None:
        return 0
    stored = sessions.recent_failures(context.call.session)
    recent_failures = [miss for miss in stored if now - miss.at <= _SOON_SECONDS and miss.steps < _SOON_STEPS]
    if script and result.succeeded:
        recent_failures = [miss for miss in recent_failures if not _learn(context, miss, script)]
    recent_failures = [_step(miss, script, change) for miss in recent_failures]
    repeats = 0
    if script and failed_keys and len(script.source) <= _SOURCE_LENGTH:
        identity = fingerprint(script.signature.text, *script.signature.values, error_id_of(result.error))
        earlier = next((miss for miss in recent_failures if miss.identity == identity), None)
        repeats = earlier.repeats + 1 if earlier and context.state.changed_at < earlier.at else 1
        recent_failures = [miss for miss in recent_failures if miss is not earlier]
        recent_failures.append(RecentFailure(script.source, result.error, failed_keys, identity, now, repeats))
    if recent_failures or stored:
        sessions.set_recent_failures(context.call.session, tuple(recent_failures[-_OPEN_MISSES:]), now)
    return repeats


def _step(miss: RecentFailure, script: Script | None, change: Change | None) -> RecentFailure:
    installs = (script.source[:_SOURCE_LENGTH],) if script and change == "install" else ()
    return replace(
        miss,
        steps=miss.steps + (script is not None),
        installs=miss.installs + installs,
        edited=miss.edited or change == "edit",
    )


def _learn(context: CallContext, miss: RecentFailure, worked: Script) -> bool:
    """True when the failure is settled: its fix was found, or the same command now works."""
    failed, installs = parse(miss.source), [parse(source) for source in miss.installs]
    settled = works_now = failed.signature == worked.signature
    for scoped in context.service.find(context.place.project, miss.keys).values():
        pattern = scoped.gate.pattern
        if works_now and pattern.kind != COMMAND and pattern.ceiling == "reminding":
            # No call can be seen to meet such a cause, so this is the only success that it will hear of.
            scoped, _ = context.apply(scoped, events.Succeeded(context.session, miss.edited))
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
            context.apply(scoped, events.Corrected(Correction(text, "learned", knows_fix=True)), by="learning")
            settled = True
    return settled
