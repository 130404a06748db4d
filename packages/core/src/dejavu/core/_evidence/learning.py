"""Finds the fix that leads from a recent failure to a call that then worked."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from dejavu.core import _fixes
from dejavu.core._causes import cause_named, error_line, suspects
from dejavu.core._evidence.between import Between, sorted_out, steps_of
from dejavu.core._evidence.keeping import keep_fix, keep_path_fix
from dejavu.core._evidence.remedies import is_run_alike, remedy_for
from dejavu.core._evidence.same_work import in_general, is_same_work
from dejavu.core._fixes import Failed, Located, Worked
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._lifecycle import events
from dejavu.core._model.gates import COMMAND, FIX
from dejavu.core._patterns.keys import key_of
from dejavu.core._patterns.results import CallResult
from dejavu.core._secrets import conceal_secrets
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, parse
from dejavu.core._store.sessions import RecentFailure

_MOST_STEPS = 20

Ending = Literal["open", "settled", "overcome"]
"""`overcome` is for work that got going, for a reason that neither an exact fix nor an edit to the source gives."""


def learn_from(context: CallContext, failure: RecentFailure, result: CallResult) -> Ending:
    if failure.is_file:
        return "settled" if result.succeeded and keep_path_fix(context, failure) else "open"
    if result.script is None or failure.shell != context.call.shell:
        return "open"
    if not (result.succeeded or any(map(result.got_going, range(len(result.steps))))):
        return "open"
    before = parse(failure.source)
    # To conceal a line is slow. Only beside a mask in the other can it make the two any more alike.
    if "<" not in failure.source and not _bears_on(context, failure, result, result.script):
        return "open"
    after = _concealed(result.script.source)
    if len(after.steps) != len(result.steps):
        return "open"
    works_now = result.succeeded and before.signature == after.signature and not result.failing
    if works_now:
        _count_recovery(context, failure)
    pairs = _pairs(context, failure, result, after)
    refused = set()
    for failed, at in pairs:
        for worked in _as_worked(context, failure, at):
            for proposal in _fixes.proposals(failed, worked):
                if (fix := _fixes.accepted(proposal, failed.at)) and keep_fix(context, failure, fix, failed, at):
                    return "settled"
                refused.add((failed.step.index, at.step.index))
    # What a kind knows and has turned away is not to come back as a recollection.
    for failed, at in (pair for pair in pairs if (pair[0].step.index, pair[1].step.index) not in refused):
        if is_same_work(failed, at) and (ending := _learn_remedy(context, failure, failed, at)):
            return ending
    return "settled" if works_now else "open"


def _pairs(
    context: CallContext, failure: RecentFailure, result: CallResult, after: Script
) -> list[tuple[Failed, Located]]:
    """Each step that failed, with each that has now worked."""
    failed = list(_steps_that_failed(context, failure, parse(failure.source)))
    steps = (step for step in after.steps[:_MOST_STEPS] if failed and _shows_success(failure, result, step))
    return [(each, context.locate(after, step)) for step in steps for each in failed]


def _bears_on(context: CallContext, failure: RecentFailure, result: CallResult, after: Script) -> bool:
    """Most calls that follow a failure have nothing to do with it."""
    return parse(failure.source).signature == after.signature or any(
        is_same_work(failed, at) or any(_fixes.proposals(failed, each) for each in _as_worked(context, failure, at))
        for failed, at in _pairs(context, failure, result, after)
    )


def _learn_remedy(context: CallContext, failure: RecentFailure, failed: Failed, worked: Located) -> Ending | None:
    between = _between(context, failure, worked)
    proposal = remedy_for(failure, failed, worked, between, context.call.timeout)
    if proposal and (fix := _fixes.accepted(proposal, failed.at)) and keep_fix(context, failure, fix, failed, worked):
        return "overcome"
    if failed.step.reads or not (failure.is_refusal or is_run_alike(failed, worked)):
        return None
    is_changed = bool(between.steps) or in_general(failed.at, ".") != in_general(worked, ".")
    return "overcome" if failure.demand or (is_changed and not between.edited) else "settled"


def _between(context: CallContext, failure: RecentFailure, worked: Located) -> Between:
    """What ran since the failure, up to the step that worked. What the line that failed had too explains nothing."""
    had_before = {step.source for step in parse(failure.source).steps[: max(failure.suspects, default=0)]}
    earlier = (worked.beside(step) for step in worked.script.steps[: worked.step.index])
    steps = (*steps_of(context, failure.between), *earlier)
    return sorted_out(context, (at for at in steps if not at or at.step.source not in had_before))


@lru_cache(maxsize=1)
def _concealed(line: str) -> Script:
    """One call is compared with each of several failures."""
    return parse(conceal_secrets(line))


def _steps_that_failed(context: CallContext, failure: RecentFailure, script: Script) -> Iterator[Failed]:
    lacks, mentions = cause_named(failure.cause).lacks, frozenset(failure.mentions)
    for step in (script.steps[index] for index in failure.suspects if index < len(script.steps)):
        at = Located.of(script, step, failure.folder or ".", context.checkout, failure.shell)
        yield Failed(
            at,
            failure.error,
            lacks,
            failure.subject,
            failure.word,
            failure.in_line,
            failure.suggested,
            mentions,
            failure.found_faults,
            failure.waited,
        )


def _as_worked(context: CallContext, failure: RecentFailure, at: Located) -> Iterator[Worked]:
    """Nothing, where something else than a change to the step can explain its success."""
    if failure.is_outside or failure.ran_tests:
        return
    prepared_by = [step for source in failure.installs for step in parse(source).steps[:1]]
    had_before = {step.source for step in parse(failure.source).steps}
    earlier = [step for step in at.script.steps[: at.step.index] if step.source not in had_before]
    prepared_by += [step for step in earlier if step.change == "install" or sets_up_toolchain(step)]
    # Any change can explain any success, except where the error blamed the line itself.
    if not failure.in_line:
        if failure.edited or any(step.change == "edit" for step in earlier):
            return
        others = _between(context, failure, at).steps if failure.between or earlier else ()
        if any(each.step.role == "main" and each.step.change != "install" for each in others):
            return
    yield Worked(at, tuple(prepared_by))


def _shows_success(failure: RecentFailure, result: CallResult, step: Step) -> bool:
    if result.got_going(step.index):
        return not failure.ran_tests or result.steps[step.index] == "worked"
    # With its exit status lost, a step shows only that the error is gone, and only if errors show.
    if not result.succeeded or result.steps[step.index] != "unknown" or step.optional or step.silenced:
        return False
    if failure.cause or failure.demand:
        return True
    is_sifted = (
        any(each.reads_pipe and each.usage.has("searches") for each in result.script.steps) if result.script else True
    )
    return bool(failure.error and result.lines) and not (failure.ran_tests or is_sifted or error_line(result.lines))


def _count_recovery(context: CallContext, failure: RecentFailure) -> None:
    """No call can be seen to meet some causes, so this is the only success that they will hear of."""
    met = {key_of(cause, "bash", subject) for step in parse(failure.source).steps for cause, subject in suspects(step)}
    for scoped in context.service.find(context.place.project, set(failure.keys) - met).values():
        if scoped.gate.pattern.kind not in (COMMAND, FIX):
            context.apply(scoped, events.Succeeded(context.session, failure.edited))
