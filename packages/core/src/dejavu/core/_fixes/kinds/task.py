"""The right name of a script, target or subcommand that only reads or checks."""

from dejavu.core._causes.names import is_slip
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix
from dejavu.core._shell import Step, may_feed_a_change, parse


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    is_missing = failed.lacks in ("task", "subcommand") and failed.word in old.subcommand
    # Bun's own `test` and `build` hide the project's scripts of those names.
    is_hidden = old.usage.has("runs-dependencies") and new.subcommand == ("run", *old.subcommand)
    if not (is_missing or is_hidden) or not compare.in_same_setting(failed, worked):
        return None
    if compare.launcher(old) != compare.launcher(new):
        return None
    if not (_is_plain(old) and _is_plain(new)) or compare.given(old) != compare.given(new):
        return None
    return Fix(KIND.name, compare.launcher(old), old.subcommand, new.subcommand)


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    step = at.step
    if compare.work(step) != (*fix.target, *fix.old) or not _is_plain(step) or compare.chooses_project(step):
        return None
    if not compare.stays_harmless((*fix.target, *fix.new), compare.given(step)) or may_feed_a_change(at.script, step):
        return None
    return edits.replace(step, compare.program_index(step) + 1, len(fix.old), fix.new)


def _is_plain(step: Step) -> bool:
    return step.arguments[: len(step.subcommand)] == step.subcommand


def _is_safe(fix: Fix) -> bool:
    if not (fix.target and fix.old and fix.new) or fix.old == fix.new:
        return False
    if not compare.stays_harmless((*fix.target, *fix.new), ()):
        return False
    old, new = (parse(edits.spelled((*fix.target, *words))).steps[0] for words in (fix.old, fix.new))
    # By the GNU convention, `make check` runs the tests.
    are_tests = fix.target == ("make",) and {fix.old[0], fix.new[0]} == {"test", "check"}
    is_same_check = old.is_harmless and old.job is not None and old.job == new.job
    is_same_check &= not compare.is_another_suite(fix.old[-1], fix.new[-1])
    return is_slip(fix.old[-1], fix.new[-1]) or is_same_check or are_tests


def _describe(fix: Fix) -> str:
    old, new = (edits.spelled((*fix.target, *words)) for words in (fix.old, fix.new))
    return f"Use `{new}` instead of `{old}`."


KIND = FixKind(
    "task",
    _propose,
    _apply,
    _describe,
    _is_safe,
    is_choice=True,
    lasts=True,
    premises=lambda fix: compare.leads_to(*fix.target, *fix.new),
)
