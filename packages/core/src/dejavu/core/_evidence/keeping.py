"""Keeps a fix that has just worked, with its evidence and its premises, on the gate that it belongs to."""

from dataclasses import replace

from msgspec import structs

from dejavu.core import _fixes
from dejavu.core._causes import suspects
from dejavu.core._causes.rules import missing_path
from dejavu.core._evidence.counting import Blame, count_failure
from dejavu.core._fixes import Failed, Located, compare
from dejavu.core._fixes.kinds import no_wait, path, path_prefix
from dejavu.core._lifecycle import events
from dejavu.core._matching.offers import work_id
from dejavu.core._matching.standing import premises_of_fix
from dejavu.core._model.fixes import ANY_FOLDER, Fix, LearnedFix
from dejavu.core._model.gates import FIX, Attempt, Correction, Fault, Pattern, Status, fingerprint
from dejavu.core._patterns.hidden_values import premises_without
from dejavu.core._patterns.keys import file_name, key_of, project_path
from dejavu.core._patterns.results import CallResult
from dejavu.core._project.bars import why_barred
from dejavu.core._project.checkout import is_in_project
from dejavu.core._project.premises import premises_of_working
from dejavu.core._project.vouching import Values
from dejavu.core._session.context import CallContext
from dejavu.core._store import GLOBAL
from dejavu.core._store.gates import ScopedGate
from dejavu.core._store.sessions import RecentFailure


def keep_fix(context: CallContext, failure: RecentFailure, fix: Fix, failed: Failed, worked: Located) -> bool:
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
    _keep_prefix(context, failure, learned)
    return True


def _values(context: CallContext, failure: RecentFailure) -> Values:
    """Of the line that failed, of the present one, and of what was run in between."""
    lines = (failure.source, *failure.installs, *(step for step, _ in failure.between), context.call.subject)
    return context.values(*lines, output=failure.choices, missing=failure.word)


def keep_path_fix(context: CallContext, failure: RecentFailure) -> bool:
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
    _keep_prefix(context, failure, learned)
    return True


def _keep_prefix(context: CallContext, failure: RecentFailure, learned: LearnedFix) -> None:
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
