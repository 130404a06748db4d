"""The general learner: what came between a failure and the same work succeeding is the remedy, whatever its shape."""

from dejavu.core._evidence.between import Between
from dejavu.core._evidence.same_work import in_general, is_safe_edit
from dejavu.core._fixes import Failed, Located, compare
from dejavu.core._fixes.kinds import demand, remedy, time_limit
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import why_barred
from dejavu.core._store.sessions import RecentFailure

# Under this, it was the agent's own limit that was too short.
_USUAL_SECONDS = 120


def remedy_for(
    failure: RecentFailure, failed: Failed, worked: Located, between: Between, timeout: float | None
) -> Fix | None:
    """For two steps that do the same work. `timeout` is the limit of the call that worked."""
    if why_barred(worked.classified):
        return None
    if failure.is_refusal:
        return _after_refusal(failure, failed, between)
    old, new = in_general(failed.at, failed.at.folder), in_general(worked, failed.at.folder)
    if failed.lacks == "time" and (timeout or 0) > (failure.timeout or 0):
        was_usual = failure.timeout is None or failure.timeout >= _USUAL_SECONDS
        is_slow = old == new and was_usual and not failure.waited and not worked.step.reads
        return time_limit.enough_for(worked.step, timeout) if is_slow and timeout and timeout > _USUAL_SECONDS else None
    if between.barred or (between.edited and not _is_more_than_work(failed, between)):
        return None
    if any(_may_install(at, failure.error) for at in between.steps):
        return None
    first = between.commands(failed.at.folder)
    if failure.is_outside and not (between.are_known and old == new and _prepares(between)):
        # It may have passed by itself. Only a service that was started explains it.
        return None
    target = compare.plain_work(failed.step)
    if old != new:
        return Fix(remedy.RECOLLECTION.name, target, (old,), (*first, new)) if is_safe_edit(failed, worked) else None
    if not first or failed.step.reads or failed.lacks == "time" or not is_run_alike(failed, worked):
        return None
    jobs, own_job = {at.classified.job for at in between.steps}, failed.at.classified.job
    # Of several steps that may have failed, a later one may never have been reached.
    if failed.step.index != failure.suspects[0] or ("format" in jobs and own_job not in ("lint", "format")):
        return None
    # A test may fail and pass for many reasons, and a build is often run anyway.
    is_advice = between.are_known and not (failed.found_faults and "build" in jobs)
    return Fix((remedy.RUN_FIRST if is_advice else remedy.RECOLLECTION).name, target, new=tuple(first))


def _after_refusal(failure: RecentFailure, failed: Failed, between: Between) -> Fix | None:
    target = failed.step.usage.proper_words
    if lines := tuple(filter(demand.may_be_quoted, failure.demand)):
        return Fix(demand.KIND.name, target, new=lines)
    first = between.commands(failed.at.folder)
    # A demand that cannot be quoted was still met by the change to the call, and not by what ran first.
    if not first or between.barred or between.edited or failure.in_line:
        return None
    return Fix((remedy.RUN_FIRST if between.are_known else remedy.RECOLLECTION).name, target, new=tuple(first))


def _may_install(at: Located, error: str) -> bool:
    """A program that is not known, given the name of what was missing. A stranger may have published that."""
    is_unknown = at.classified.effect == "unknown" and not at.classified.tasks and at.step.role == "main"
    return is_unknown and any(
        len(word) > 2 and word in error for word in at.step.arguments[-1:] if word != at.step.usage.script
    )


def _prepares(between: Between) -> bool:
    return any(at.classified.effect == "prepares" for at in between.steps)


def _is_more_than_work(failed: Failed, between: Between) -> bool:
    """Whether the error shows that edits to the source did not end it."""
    if failed.in_line:
        return failed.lacks not in ("path", "task")
    return not failed.found_faults and _prepares(between)


def is_run_alike(failed: Failed, worked: Located) -> bool:
    """`in_general` leaves out what a step is run on, and a part that passes says nothing of another."""
    old, new = (set(compare.operands(compare.given(step))) for step in (failed.step, worked.step))
    return not failed.found_faults or new <= old
