"""Follows a session's recent failures until something works."""

from collections.abc import Sequence
from dataclasses import replace

from dejavu.core._causes import is_outside_fault
from dejavu.core._evidence.counting import values_of
from dejavu.core._evidence.learning import learn_from
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.hidden_values import fault_without
from dejavu.core._patterns.keys import project_path
from dejavu.core._patterns.results import CallResult, error_id_of
from dejavu.core._project.checkout import folder_of
from dejavu.core._secrets import HiddenValues, choices_in, conceal_error, conceal_secrets
from dejavu.core._session.changes import steps_that_ran
from dejavu.core._session.context import CallContext
from dejavu.core._store.sessions import RecentFailure

_SOON_SECONDS = 600
_SOON_CALLS = 8
_MOST_FOLLOWED = 6
_SOURCE_LENGTH = 4_000
_MOST_PREPARATIONS = 6


def follow(context: CallContext, result: CallResult, failed_keys: Sequence[str], *, edited: bool) -> int:
    """Take in one call. Returns how often it has now failed in this very way with nothing changed."""
    sessions, now = context.store.sessions, context.now
    stored = sessions.recent_failures(context.call.caller)
    recent = [each for each in stored if now - each.at <= _SOON_SECONDS and each.steps < _SOON_CALLS]
    recent = [each for each in recent if not learn_from(context, each, result)]
    preparations = _preparations(result) if recent else ()
    recent = [_after(each, result, preparations, edited) for each in recent]
    repeats = 0
    if failure := _as_recent(context, result, failed_keys):
        earlier = next((each for each in recent if each.identity == failure.identity), None)
        repeats = earlier.repeats + 1 if earlier and context.state.changed_at < earlier.at else 1
        recent = [*(each for each in recent if each is not earlier), replace(failure, repeats=repeats)]
    if tuple(recent) != stored:
        sessions.set_recent_failures(context.call.caller, tuple(recent[-_MOST_FOLLOWED:]), now)
    return repeats


def _preparations(result: CallResult) -> tuple[str, ...]:
    """The call's installs and toolchain set-ups, as they may be stored."""
    steps = [step for step in steps_that_ran(result) if step.change == "install" or sets_up_toolchain(step)]
    return tuple(conceal_secrets(step.source[:_SOURCE_LENGTH]) for step in steps[-_MOST_PREPARATIONS:])


def _after(failure: RecentFailure, result: CallResult, preparations: tuple[str, ...], edited: bool) -> RecentFailure:
    """The failure, one call later."""
    return replace(
        failure,
        steps=failure.steps + (result.script is not None),
        installs=(*failure.installs, *preparations)[-_MOST_PREPARATIONS:],
        edited=failure.edited or edited,
    )


def _as_recent(context: CallContext, result: CallResult, keys: Sequence[str]) -> RecentFailure | None:
    script, diagnosis = result.script, result.diagnosis
    if script and (keys or result.suspects) and len(script.source) <= _SOURCE_LENGTH:
        source = conceal_secrets(script.source)
        identity = fingerprint(script.signature.text, *script.signature.values, error_id_of(result.error))
    elif context.call.tool in FILE_TOOLS and diagnosis and diagnosis.in_line:
        source = project_path(context.call, context.place.worktree)
        identity = fingerprint(source)
    else:
        return None
    hidden, values = HiddenValues(context.call.subject if script else ""), values_of(context, result)

    def hide(text: str) -> str:
        return conceal_error(values.remove_from(text))

    fault = fault_without(values, result.fault)
    failure = RecentFailure(
        source=source,
        error=fault.error,
        keys=tuple(keys),
        identity=identity,
        at=context.now,
        is_file=script is None,
        folder=folder_of(context.call.cwd, context.place.worktree),
        shell=context.call.shell,
        suspects=() if is_outside_fault(result.lines) else result.suspects,
        mistakes=result.mistakes,
        mentions=tuple(map(hidden.remove_secrets_from, result.mentions)),
        # What the tool repeats of the command is none of its own choices.
        choices=tuple(conceal_error(values.remove_from(line)) for line in choices_in(result.lines)),
        needs_program=fault.needs_program,
        needs_path=fault.needs_path,
        needs_task=fault.needs_task,
    )
    if not (diagnosis and result.cause):
        return failure
    return replace(
        failure,
        cause=result.cause,
        subject=hide(diagnosis.subject),
        word=hide(diagnosis.word),
        in_line=diagnosis.in_line,
        suggested=hide(diagnosis.suggested),
    )
