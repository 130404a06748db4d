"""A wrapper that no list knows, put round the same work or taken off it: `fvm flutter test`."""

import re

from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.compare import Words
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._fixes.set_ups import is_toolchain_set_up, sets_up_toolchain
from dejavu.core._model.fixes import Fix
from dejavu.core._project.bars import adds_risk, why_barred
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.classify import classify
from dejavu.core._shell import Step, parse

_MOST_WORDS = 8


def _wrapper_round(inner: Step, outer: Step) -> Words:
    """The words that `outer` has before the same work as `inner`."""
    words, work = outer.written[compare.launcher_index(outer) :], compare.work(inner)
    for start in range(1, min(len(words), _MOST_WORDS + 1)):
        rest = words[start + len(work) :]
        if words[start : start + len(work)] == work and compare.are_same_arguments(compare.given(inner), rest):
            return words[:start]
    return ()


def _can_wrap(wrapper: Words, work: Words) -> bool:
    """To `which`, `man` or `pip install`, the name of a program is only an operand."""
    if not (wrapper and work) or not all(re.fullmatch(r"[\w./#:@=-]+", word) for word in wrapper):
        return False
    step = parse(edits.spelled((*wrapper, *work))).steps[-1]
    usage, is_unknown = step.usage, step.effect == "unknown" and not step.usage.known.names
    if not (usage.wrappers or usage.elsewhere or is_unknown or (usage.doing.by_name and not usage.known.names)):
        return False
    is_risky = any(adds_risk(word) or ".env" in word or ("=" in word and word[0] != "-") for word in wrapper)
    # As `env -u` and `env -C` do, these change what the work finds.
    is_risky |= any(each.flags and each.entry.wraps == "plain" and each.entry.folder_flags for each in usage.wrappers)
    return not (is_risky or usage.has("remote") or why_barred(classify(step, Checkout(), ".")))


def _propose_added(failed: Failed, worked: Worked) -> Fix | None:
    if failed.lacks == "time" or failed.found_faults or not compare.in_same_setting(failed, worked):
        return None
    if sets_up_toolchain(failed.step):
        return _in_place_of_set_up(failed, worked)
    wrapper = _wrapper_round(failed.step, worked.step) if failed.step.role == "main" else ()
    # A program that is there may need the wrapper for only one of its uses.
    target = compare.launcher(failed.step) if failed.lacks == "program" else compare.work(failed.step)
    return Fix(ADDED.name, target, new=wrapper) if wrapper and _is_check(failed.at) else None


def _is_check(at: Located) -> bool:
    """A wrapper that is not known may run the work somewhere else."""
    return compare.is_harmless(at) and not compare.asks_about_itself(at.step)


def _apply_added(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if fix.target not in (compare.launcher(step), compare.work(step)) or not _is_check(at):
        return None
    start = compare.launcher_index(step)
    return edits.replace(step, start, 1, (*fix.new, step.written[start]))


def _in_place_of_set_up(failed: Failed, worked: Worked) -> Fix | None:
    """`conda run -n NAME pytest`, where `conda activate NAME` fails."""
    set_up, wrapper = failed.step.written, compare.launcher(worked.step)
    end = worked.step.usage.wrappers[0].end if worked.step.usage.wrappers else 0
    is_its_like = wrapper[:1] == set_up[:1] and worked.step.written[:end][-1:] == set_up[-1:]
    return Fix(FOR_SET_UP.name, (), set_up, worked.step.written[:end]) if is_its_like else None


def _apply_for_set_up(fix: Fix, at: Located) -> list[Edit] | None:
    step, steps = at.step, at.script.steps
    if step.written != fix.old or any(
        each.role == "setup" and not each.usage.has("moves") for each in steps[: step.index]
    ):
        return None
    later = [each for each in steps[step.index + 1 :] if each.role == "main"]
    if not (later and step.span and later[0].span and later[0].requires == step.index and all(e.spans for e in later)):
        return []
    wrapped = (edits.replace(each, 0, 1, (*fix.new, each.written[0])) for each in later if not each.reads)
    return [Edit(step.span.start, later[0].span.start, ""), *(edit for each in wrapped for edit in each)]


def _propose_dropped(failed: Failed, worked: Worked) -> Fix | None:
    old = failed.step
    if old.usage.known.names or old.usage.wrappers or old.written[1:] != worked.step.written or failed.found_faults:
        return None
    is_blamed = failed.in_line or old.program in failed.error
    is_same = compare.in_same_setting(failed, worked) and _is_check(worked.at)
    return Fix(DROPPED.name, worked.step.written[:1], old.written[:1]) if is_blamed and is_same else None


def _apply_dropped(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if (
        step.written[:2] != (*fix.old, *fix.target)
        or not at.instead(edits.spelled(step.written[1:])).classified.is_harmless
    ):
        return None
    return edits.replace(step, 0, 1, ())


ADDED = FixKind(
    "added-wrapper",
    _propose_added,
    _apply_added,
    describe=lambda fix: f"Use `{edits.spelled((*fix.new, *fix.target))}` instead of `{edits.spelled(fix.target)}`.",
    is_safe=lambda fix: _can_wrap(fix.new, fix.target) and not fix.old,
    is_choice=True,
    premises=lambda fix: compare.leads_to(*fix.new, *fix.target),
)
FOR_SET_UP = FixKind(
    "wrapper-for-set-up",
    None,
    _apply_for_set_up,
    describe=lambda fix: f"`{edits.spelled(fix.old)}` fails here. Put `{edits.spelled(fix.new)}` before each command.",
    is_safe=lambda fix: (
        is_toolchain_set_up(edits.spelled(fix.old)) and fix.new[:1] == fix.old[:1] and _can_wrap(fix.new, ("true",))
    ),
    is_certain=True,
    lasts=True,
)
DROPPED = FixKind(
    "dropped-wrapper",
    _propose_dropped,
    _apply_dropped,
    describe=lambda fix: f"Run `{fix.target[0]}` by itself, without `{fix.old[0]}`.",
    is_safe=lambda fix: len(fix.target) == len(fix.old) == 1 and not fix.new and _can_wrap(fix.old, fix.target),
)
