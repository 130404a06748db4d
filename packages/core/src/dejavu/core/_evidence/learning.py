"""Learns a fix from a recent failure and a call that then worked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from msgspec import structs

from dejavu.core import _fixes
from dejavu.core._causes import cause_named, error_line, suspects
from dejavu.core._causes.rules import missing_path
from dejavu.core._evidence.between import Between, sorted_out, steps_of
from dejavu.core._evidence.counting import Blame, count_failure
from dejavu.core._evidence.remedies import is_run_alike, remedy_for
from dejavu.core._evidence.same_work import in_general, is_same_work
from dejavu.core._fixes import Failed, Located, Worked, compare
from dejavu.core._fixes.kinds import no_wait, path, path_prefix
from dejavu.core._fixes.set_ups import sets_up_toolchain
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import work_id
from dejavu.core._matching.standing import premises_of_fix
from dejavu.core._model.fixes import ANY_FOLDER, Fix, LearnedFix
from dejavu.core._model.gates import COMMAND, FIX, Attempt, Correction, Fault, Pattern, Status, fingerprint
from dejavu.core._patterns.hidden_values import premises_without
from dejavu.core._patterns.keys import file_name, key_of, project_path
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import is_in_project
from dejavu.core._project.premises import premises_of_working
from dejavu.core._project.vouching import Values
from dejavu.core._secrets import conceal_secrets
from dejavu.core._session.context import CallContext
from dejavu.core._shell import Script, Step, parse
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.sessions import RecentFailure

_MOST_STEPS = 20

Ending = Literal["open", "settled", "overcome"]
"""`overcome` is for work that got going, for a reason that neither an exact fix nor an edit to the source gives."""


def learn_from(context: CallContext, failure: RecentFailure, result: CallResult) -> Ending:
    if failure.is_file:
        return "settled" if result.succeeded and _learn_path(context, failure) else "open"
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
                if (fix := _fixes.accepted(proposal, failed.at)) and _learn(context, failure, fix, failed, at):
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
    if proposal and (fix := _fixes.accepted(proposal, failed.at)) and _learn(context, failure, fix, failed, worked):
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


def _learn(context: CallContext, failure: RecentFailure, fix: Fix, failed: Failed, worked: Located) -> bool:
    kind, step = _fixes.kind_of(fix), failed.step
    # The agent did not ask for this script, and only its name says that it is harmless.
    if kind.is_choice and worked.classified.tasks and why_barred(worked.classified):
        return False
    values = _values(context, failure)
    if not values.may_keep(*fix.target, *fix.old, *fix.new):
        return False
    if kind.is_about_machine(fix):
        folders: tuple[str, ...] = ()
    elif is_in_project(failed.at.folder):
        folders = (ANY_FOLDER if kind.holds_in_any_folder else failed.at.folder,)
    else:
        return False
    had = premises_of_working(worked.classified, worked.checkout, worked.folder)
    failing_word = kind.looked_up_by(fix) if kind.looked_up_by else step.tool
    learned = LearnedFix(
        fix=fix,
        failing_word=failing_word,
        working_word=file_name(fix.new[0]) if kind is path.KIND else worked.step.tool,
        cause=failure.cause,
        mistakes=failure.mistakes,
        certain=kind.is_certain or (failure.in_line and not kind.depends_on_work),
        works=(work_id(step),),
        sessions=(context.session,),
        folders=folders,
        shell=failure.shell,
        premises=premises_without(values, premises_of_fix(fix, failed.at) + (had if folders else ())),
    )
    hangs = failed.lacks == "time"
    can_deny = (
        kind.strength == "exact"
        and not kind.once
        and (hangs or not step.diagnostic)
        and bool(_fixes.edits_for(fix, failed.at))
    )
    title = f"{failure.cause.replace('-', ' ')}: {failure.subject}" if failure.cause else " ".join(compare.work(step))
    is_foreseen = kind.strength == "exact" and (failure.cause, failure.subject) in suspects(step)
    _record(context, failure, learned, _pattern(learned, "bash", title, can_deny), is_foreseen)
    _learn_prefix(context, failure, learned)
    return True


def _values(context: CallContext, failure: RecentFailure) -> Values:
    """Of the line that failed, of the present one, and of what was run in between."""
    lines = (failure.source, *failure.installs, *(step for step, _ in failure.between), context.call.subject)
    return context.values(*lines, output=failure.choices, missing=failure.word)


def _learn_path(context: CallContext, failure: RecentFailure) -> bool:
    """A file tool looked for a file, and then read it elsewhere."""
    if context.call.tool != "read":
        return False
    found = project_path(context.call, context.place.worktree)
    fix = path.between(failure.source, found)
    if fix is None or not _fixes.is_safe(fix):
        return found == failure.source
    learned = LearnedFix(
        fix=fix,
        failing_word=file_name(failure.source),
        working_word=file_name(found),
        certain=True,
        sessions=(context.session,),
        folders=(ANY_FOLDER,),
    )
    pattern = _pattern(learned, "read", f"missing path: {failure.source}", can_deny=False)
    _record(context, failure, learned, pattern, is_foreseen=False)
    _learn_prefix(context, failure, learned)
    return True


def _learn_prefix(context: CallContext, failure: RecentFailure, learned: LearnedFix) -> None:
    """Its `works` are the files that have shown it."""
    fix = path_prefix.behind(learned.fix) if learned.fix.kind == path.KIND.name else None
    if fix and _fixes.is_safe(fix) and not context.checkout.exists(fix.old[0]):
        word, new_word = (words[0].partition("/")[0] for words in (fix.old, fix.new))
        files = (fingerprint(*learned.fix.old),)
        learned = replace(
            learned,
            fix=fix,
            failing_word=word,
            working_word=new_word,
            works=files,
            premises=(),
            cause=missing_path.CAUSE.name,
        )
        pattern = _pattern(learned, "bash", f"missing path: {fix.old[0]}/", can_deny=False)
        _record(context, structs.replace(failure, needs_path=None), learned, pattern, is_foreseen=False)


def _pattern(learned: LearnedFix, tool: str, title: str, can_deny: bool) -> Pattern:
    fix = learned.fix
    key = fingerprint(FIX, learned.shell, fix.kind, *fix.target, "", *fix.old, "", *fix.new)
    ceiling: Status = "blocking" if can_deny else "reminding"
    return Pattern(key, FIX, tool, title, learned.about_machine, ceiling)


def _record(
    context: CallContext, failure: RecentFailure, learned: LearnedFix, pattern: Pattern, is_foreseen: bool
) -> None:
    project = context.place.project
    known = context.service.with_fix_for(project, [learned.failing_word], active_only=False)
    same = (each for each in known if each.gate.fix and each.gate.fix.is_same_as(learned))
    unseen = (each for each in known if each.gate.fix and no_wait.is_unseen_switch_for(each.gate.fix, learned))
    scoped = next((each for each in (*same, *unseen) if each.scope in (project.id, GLOBAL)), None)
    if scoped is None and is_foreseen:
        scoped = _gate_of_cause(context, failure, learned)
    correction = Correction(_fixes.describe(learned.fix), "learned", knows_fix=True)
    if scoped is None or (scoped.gate.pattern.kind == FIX and scoped.gate.key not in failure.keys):
        scoped = scoped or context.service.find(project, [pattern.key]).get(pattern.key)
        fault = Fault(failure.error, pattern.key, failure.needs_program, failure.needs_path, failure.needs_task)
        if _fixes.kind_of(learned.fix).strength != "exact" and not learned.fix.old:
            # What was missing is there once the steps have run, and is missing again in the next checkout.
            fault = Fault(failure.error, pattern.key)
        blame = Blame(pattern, fault, Attempt(pattern.key, ""), correction)
        scoped = count_failure(context, CallResult(None), blame, scoped, values=_values(context, failure)).scoped
    rivals = [each for each in known if _is_rival(each, learned)]
    for rival in rivals:
        context.apply(rival, events.Doubted(), reason="another fix works for the same call")
    context.apply(scoped, events.Fixed(replace(learned, advice_only=bool(rivals)), correction), by="learning")


def _gate_of_cause(context: CallContext, failure: RecentFailure, learned: LearnedFix) -> ScopedGate | None:
    """The gate that meets these calls already, unless it has another fix or holds in more projects than this one."""
    key = key_of(failure.cause, "bash", failure.subject)
    scoped = context.service.find(context.place.project, [key]).get(key)
    if scoped and not scoped.gate.fix and (learned.about_machine or not scoped.gate.pattern.portable):
        return scoped
    return None


def _is_rival(scoped: ScopedGate, learned: LearnedFix) -> bool:
    other, fix = scoped.gate.fix, learned.fix
    if other is None or not _fixes.kind_of(fix).is_choice or not set(other.folders) & set(learned.folders):
        return False
    return other.fix != fix and replace(other.fix, new=fix.new) == fix


def _count_recovery(context: CallContext, failure: RecentFailure) -> None:
    """No call can be seen to meet some causes, so this is the only success that they will hear of."""
    met = {key_of(cause, "bash", subject) for step in parse(failure.source).steps for cause, subject in suspects(step)}
    for scoped in context.service.find(context.place.project, set(failure.keys) - met).values():
        if scoped.gate.pattern.kind not in (COMMAND, FIX):
            context.apply(scoped, events.Succeeded(context.session, failure.edited))
