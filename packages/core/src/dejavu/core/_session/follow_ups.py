"""Counts each message that an agent gets, and how its next attempt at the same work ends.

A message about a shell call leaves fingerprints of that call in the notebook, under one name for the
session. A call that follows no message therefore costs one lookup.
"""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from dejavu.core._causes import cause_named
from dejavu.core._fixes import compare
from dejavu.core._lifecycle.retention import DAY
from dejavu.core._model.gates import Gate, fingerprint
from dejavu.core._patterns.results import CallResult
from dejavu.core._session.changes import session_changed_at
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, parse
from dejavu.core._store.effects import Act, Effect, Ending

_SOON_SECONDS = 900
_SESSION_SECONDS = 7 * DAY
_MOST_AWAITED = 8
_MOST_STEPS = 20


class Message(NamedTuple):
    """What an agent was told about the present call."""

    act: Act
    source: str
    key: str
    gate: Gate | None = None
    steps: Iterable[int] = ()
    """The indexes of those that it is about. With none, it is about the line."""
    corrected: str | None = None


class _Awaited(NamedTuple):
    """A message whose next attempt has not ended yet."""

    act: Act
    source: str
    key: str
    scope: str
    at: float
    call: str
    """The identity of the call as the agent sent it or, for a rewrite, as it runs."""
    works: Sequence[str]
    errors: Sequence[str]
    """The fingerprints and the cause of the error that the message was about."""
    times: int = 1
    """How often in a row this very call was stopped."""


def count_message(context: CallContext, message: Message) -> None:
    """Count a message, and wait for the attempt that follows it."""
    if not context.heard:
        return
    source = "hang" if message.gate and _is_about_a_hang(message.gate) else message.source
    context.store.effects.add(context.place.project.id, Effect(message.act, source, message.key), context.now)
    if message.gate:
        count_told(context, message.gate)
    # The call that a rule's or a guard's note comes with goes ahead, and is no answer to it.
    goes_ahead = message.act == "noted" and not message.gate
    if context.call.tool == "bash" and not goes_ahead:
        _await(context, _awaited_after(context, message._replace(source=source)))


def count_briefing(context: CallContext, keys: Iterable[str]) -> None:
    """Count a session's first digest, whose lines have these keys."""
    if context.heard and context.notebook.claim(context.session_name("briefed"), _SESSION_SECONDS):
        context.store.effects.add(context.place.project.id, Effect("briefed"), context.now)
        for scoped in context.service.find(context.place.project, keys).values():
            count_told(context, scoped.gate)


def count_told(context: CallContext, gate: Gate) -> None:
    """Count the session among those that have heard of the gate, once."""
    if context.heard and context.notebook.claim(context.session_name("heard of", gate.key), _SESSION_SECONDS):
        evidence, scope = gate.evidence, context.place.project.id
        context.store.effects.add_told_session(
            scope, gate.key, context.now, first_seen=evidence.first_seen, failures=evidence.failures
        )


def count_ending(context: CallContext, result: CallResult) -> None:
    """Settle the messages that this call is the next attempt after."""
    if result.script and (awaited := _load(context)):
        _settle(context, awaited, [_ending(context, each, result) for each in awaited])


def count_refused_rewrite(context: CallContext) -> None:
    """The person refused or cancelled this call, which autofix may have written."""
    if awaited := _load(context):
        call = _identity(context, context.typed)
        _settle(context, awaited, ["refused" if (each.act, each.call) == ("fixed", call) else None for each in awaited])


def _awaited_after(context: CallContext, message: Message) -> _Awaited:
    script = context.typed
    corrected = parse(message.corrected) if message.corrected else script
    steps = [script.steps[index] for index in message.steps if index < len(script.steps)] or list(script.main)
    sent = set(map(_work, script.steps))
    steps += [step for step in corrected.main if _work(step) not in sent]
    return _Awaited(
        message.act,
        message.source,
        message.key,
        scope=context.place.project.id,
        at=context.now,
        call=_identity(context, corrected if message.act == "fixed" else script),
        works=[_work(step) for step in steps[:_MOST_STEPS]],
        errors=_errors_of(message.gate) if message.gate else [],
    )


def _await(context: CallContext, new: _Awaited) -> None:
    """The latest message about some work answers for it, so that one success is not credited twice."""
    kept = []
    for old in _load(context):
        if old.act == new.act == "stopped" and old.call == new.call:
            new = new._replace(times=old.times + 1)
        elif old.act == "fixed" or set(old.works).isdisjoint(new.works):
            kept.append(old)
    _save(context, [*kept, new][-_MOST_AWAITED:])


def _ending(context: CallContext, awaited: _Awaited, result: CallResult) -> Ending | None:
    """None if the call is about something else, or does not show how the work ended."""
    script = context.typed
    is_same_call = _identity(context, script) == awaited.call
    if len(script.steps) != len(result.steps) or (awaited.act == "fixed" and not is_same_call):
        return None
    indexes = [step.index for step in script.steps if _work(step) in awaited.works]
    if any(index in result.suspects or result.steps[index] == "failed" for index in indexes):
        if not all(map(result.got_going, indexes)):
            is_alike = not set(awaited.errors).isdisjoint((*result.mistakes, result.cause))
            is_repeated = is_same_call and awaited.act == "stopped"
            return "failed_alike" if is_alike or is_repeated else "failed"
    elif not (indexes and (result.succeeded or all(map(result.got_going, indexes)))):
        return None
    if awaited.act == "stopped" and is_same_call and not _may_have_been_repaired(context, awaited):
        return "worked_unchanged"
    return "worked"


def _may_have_been_repaired(context: CallContext, awaited: _Awaited) -> bool:
    """A change to the project can end a gate's cause, but does not alter what a rule or a guard objects to."""
    changed_at = max(context.state.changed_at, session_changed_at(context))
    return awaited.source not in ("rule", "guard") and changed_at > awaited.at


def _settle(context: CallContext, awaited: Sequence[_Awaited], endings: Sequence[Ending | None]) -> None:
    if not any(endings):
        return
    for each, ending in zip(awaited, endings, strict=True):
        if ending:
            # Every denial of a call that works was wrong, whereas only the last one can have helped.
            count = each.times if ending == "worked_unchanged" else 1
            context.store.effects.add(each.scope, Effect(each.act, each.source, each.key, ending), context.now, count)
    _save(context, [each for each, ending in zip(awaited, endings, strict=True) if not ending])


def _load(context: CallContext) -> list[_Awaited]:
    try:
        stored = [_Awaited(*fields) for fields in json.loads(context.notebook.get(context.name("awaited")) or "[]")]
    except (ValueError, TypeError):
        # Another release wrote it, and it holds only minutes of one session.
        return []
    return [each for each in stored if context.now - each.at <= _SOON_SECONDS]


def _save(context: CallContext, awaited: Sequence[_Awaited]) -> None:
    if awaited:
        context.notebook.put(context.name("awaited"), json.dumps(awaited), _SOON_SECONDS)
    else:
        context.notebook.drop(context.name("awaited"))


def _identity(context: CallContext, script: Script) -> str:
    """The same for calls that differ only in comments, output filters and redirections."""
    steps = [step for step in script.steps if step.role in ("main", "setup")] or script.main
    parts = [(step.assignments, step.written, step.background) for step in steps]
    return fingerprint(context.call.session, context.call.cwd, repr((context.call.background, parts)))


def _work(step: Step) -> str:
    """The same for steps that run one subcommand or script, however they start it."""
    return fingerprint(step.tool, *compare.work(step)[len(compare.launcher(step)) :])


def _errors_of(gate: Gate) -> list[str]:
    found = (*gate.fix.mistakes, gate.fix.cause) if gate.fix else (gate.evidence.fault.error_id, gate.key)
    return [error for error in found if error]


def _is_about_a_hang(gate: Gate) -> bool:
    return cause_named(gate.fix.cause if gate.fix else gate.pattern.kind).lacks == "time"
