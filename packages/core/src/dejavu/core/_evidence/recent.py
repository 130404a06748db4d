"""Follows a session's recent failures until something works."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from dejavu.core._causes import cause_named, is_outside_fault
from dejavu.core._evidence.between import may_matter, sorted_out, steps_of
from dejavu.core._evidence.counting import values_of
from dejavu.core._evidence.learning import learn_from
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._lifecycle import events
from dejavu.core._model.calls import FILE_TOOLS
from dejavu.core._model.gates import fingerprint
from dejavu.core._patterns.hidden_values import fault_without
from dejavu.core._patterns.keys import project_path
from dejavu.core._patterns.results import CallResult, error_id_of
from dejavu.core._project.checkout import folder_of
from dejavu.core._regex import regex
from dejavu.core._secrets import HiddenValues, choices_in, conceal_error, conceal_secrets
from dejavu.core._session.changes import steps_that_ran
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, parse, ran_tests
from dejavu.core._store.sessions import RecentFailure

_SOON_SECONDS = 900
_SOON_CALLS = 8
_MOST_FOLLOWED = 6
_SOURCE_LENGTH = 4_000
_MOST_PREPARATIONS = 6
_MOST_BETWEEN = 10
_STEP_LENGTH = 300
_EDIT = ("", "")
_HEREDOC_BODY = regex(r"""(?sm)(<<-? ?['"]?(\w+)[^\n]*\n).*?^(\t*\2)$""")


class Followed(NamedTuple):
    repeats: int = 0
    """How often the call has now failed in this very way with nothing changed."""
    overcome: bool = False
    """Whether work that failed has got going, for a reason that no exact fix and no edit to the source gives."""


def follow(context: CallContext, result: CallResult, failed_keys: Sequence[str], *, edited: bool) -> Followed:
    """Take in one call."""
    sessions, now = context.store.sessions, context.now
    stored = sessions.recent_failures(context.call.caller)
    recent = [each for each in stored if now - each.at <= _SOON_SECONDS and each.steps < _SOON_CALLS]
    endings = [learn_from(context, each, result) for each in recent]
    recent = [each for each, ending in zip(recent, endings, strict=True) if ending == "open"]
    if recent:
        preparations, between = _preparations(result), _steps_between(context, result, edited)
        recent = [_after(each, result, preparations, between, edited) for each in recent]
    repeats = 0
    if failure := _as_recent(context, result, failed_keys):
        recent = [_tried_in_vain(context, each) if _is_alike(each, failure) else each for each in recent]
        earlier = next((each for each in recent if each.identity == failure.identity), None)
        repeats = earlier.repeats + 1 if earlier and context.state.changed_at < earlier.at else 1
        recent = [*(each for each in recent if each is not earlier), replace(failure, repeats=repeats)]
    if tuple(recent) != stored:
        sessions.set_recent_failures(context.call.caller, tuple(recent[-_MOST_FOLLOWED:]), now)
    return Followed(repeats, "overcome" in endings)


def _steps_between(context: CallContext, result: CallResult, edited: bool) -> list[tuple[str, str]]:
    if result.script is None:
        return [_EDIT] if edited else []
    script, found = result.script, []
    for step in [step for step in steps_that_ran(result) if may_matter(step)][-_MOST_BETWEEN:]:
        is_whole = len(step.source) <= _STEP_LENGTH and "<<" not in step.source and not step.reads_pipe
        found.append((conceal_secrets(step.source), context.locate(script, step).folder) if is_whole else _EDIT)
    # An `echo` or a filter may write a file too.
    return (
        [*found, _EDIT] if any(step.writes and step.change for step in script.steps if step.role != "main") else found
    )


def _is_alike(earlier: RecentFailure, failure: RecentFailure) -> bool:
    return bool(earlier.between and earlier.error) and not set(earlier.mistakes).isdisjoint(failure.mistakes)


def _tried_in_vain(context: CallContext, failure: RecentFailure) -> RecentFailure:
    """The error has come again, so what was done since is not its remedy."""
    commands = sorted_out(context, steps_of(context, failure.between)).commands(failure.folder or ".")
    if tried := tuple(each for each in commands if "<redacted>" not in each and context.values(each).may_keep(each)):
        for scoped in context.service.find(context.place.project, failure.keys).values():
            context.apply(scoped, events.Tried(tried))
    return replace(failure, between=())


def _preparations(result: CallResult) -> tuple[str, ...]:
    """The call's installs and toolchain set-ups, as they may be stored."""
    steps = [step for step in steps_that_ran(result) if step.change == "install" or sets_up_toolchain(step)]
    return tuple(conceal_secrets(step.source[:_SOURCE_LENGTH]) for step in steps[-_MOST_PREPARATIONS:])


def _after(
    failure: RecentFailure,
    result: CallResult,
    preparations: tuple[str, ...],
    between: list[tuple[str, str]],
    edited: bool,
) -> RecentFailure:
    """The failure, one call later."""
    steps = tuple(dict.fromkeys((*failure.between, *between)))
    return replace(
        failure,
        steps=failure.steps + (result.script is not None),
        installs=(*failure.installs, *preparations)[-_MOST_PREPARATIONS:],
        edited=failure.edited or edited,
        between=steps if len(steps) <= _MOST_BETWEEN else (_EDIT,),
    )


def _without_texts(script: Script) -> str:
    """The files that a line writes make it long, and say nothing about why it failed."""
    line = _HEREDOC_BODY.sub(r"\1\3", script.source)
    return line if len(parse(line).steps) == len(script.steps) else script.source


def _as_recent(context: CallContext, result: CallResult, keys: Sequence[str]) -> RecentFailure | None:
    script, diagnosis = result.script, result.diagnosis
    if script and (keys or result.failing) and len(source := _without_texts(script)) <= _SOURCE_LENGTH:
        source = conceal_secrets(source)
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
        suspects=result.failing,
        mistakes=result.mistakes,
        mentions=tuple(map(hidden.remove_secrets_from, result.mentions)),
        # What the tool repeats of the command is none of its own choices.
        choices=tuple(conceal_error(values.remove_from(line)) for line in choices_in(result.lines)),
        needs_program=fault.needs_program,
        needs_path=fault.needs_path,
        needs_task=fault.needs_task,
        found_faults=result.found_faults,
        ran_tests=not result.suspects and ran_tests(result.lines),
        is_outside=is_outside_fault(result.lines),
        timeout=context.call.timeout,
        waited=bool(diagnosis and diagnosis.waited),
    )
    if diagnosis and cause_named(diagnosis.cause).lacks == "consent":
        demand = tuple(line for line in diagnosis.demand if values.remove_from_output(line) == line)
        return replace(failure, is_refusal=True, is_outside=False, in_line=diagnosis.in_line, demand=demand)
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
