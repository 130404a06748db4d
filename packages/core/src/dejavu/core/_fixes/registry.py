"""Every kind of fix, in the order in which they are tried, and what can be done with a fix of any kind."""

from dataclasses import replace
from functools import lru_cache

from dejavu.core._catalogue import cached
from dejavu.core._fixes import compare
from dejavu.core._fixes.edits import edited, spelled
from dejavu.core._fixes.kinds import (
    added_flag,
    address_prefix,
    already_there,
    any_wrapper,
    demand,
    dialect,
    ends_hang,
    field,
    flag,
    flag_value,
    folder,
    install,
    missing_operand,
    no_wait,
    package_manager,
    path,
    path_prefix,
    remedy,
    renamed_argument,
    renamed_flag,
    runner,
    sign_off,
    spelling,
    task,
    test_runner,
    time_limit,
    toolchain,
    trunk,
    variable,
    wrapper,
)
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked
from dejavu.core._model.fixes import Fix, LearnedFix
from dejavu.core._project.bars import names_real_system
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.premises import broken_premise
from dejavu.core._regex import regex
from dejavu.core._scrub import anonymise
from dejavu.core._secrets import holds_secret
from dejavu.core._shell import Script, parse

KINDS: tuple[FixKind, ...] = (
    # Another way to start the same work, for any command.
    dialect.KIND,
    already_there.KIND,
    spelling.KIND,
    wrapper.KIND,
    package_manager.KIND,
    runner.KIND,
    toolchain.KIND,
    no_wait.KIND,
    ends_hang.KIND,
    sign_off.KIND,
    any_wrapper.FOR_SET_UP,
    variable.CACHE,
    # A small edit of a step that changes nothing.
    flag.KIND,
    flag_value.KIND,
    added_flag.KIND,
    field.KIND,
    path.KIND,
    path_prefix.KIND,
    address_prefix.KIND,
    missing_operand.KIND,
    trunk.KIND,
    task.KIND,
    folder.KIND,
    variable.KIND,
    test_runner.SAME_FILES,
    test_runner.OWN_ARGUMENTS,
    any_wrapper.ADDED,
    any_wrapper.DROPPED,
    # An argument renamed as the error itself says.
    renamed_flag.KIND,
    renamed_argument.KIND,
    # The install of what the error says is missing.
    install.KIND,
    # Whatever else came between the failure and the success.
    time_limit.KIND,
    demand.KIND,
    remedy.RUN_FIRST,
    remedy.RECOLLECTION,
)
_BY_NAME = {kind.name: kind for kind in KINDS}
_PLAIN_TEXT = regex(r"[^`\x00-\x1f\x7f-\x9f]{1,200}")
_FUNCTION = regex(r"(?<![\w./-])(?:([\w-]+) ?\(\)\s*[{(]|function ([\w-]+))")
_MOST_WORDS = 16


def kind_of(fix: Fix) -> FixKind:
    """For a fix that `is_safe`."""
    return _BY_NAME[fix.kind]


# Each call asks this of every fix that may bear on it.
@cached(1024)
def is_safe(fix: Fix) -> bool:
    """Whether this release could have learned the fix."""
    words = (*fix.target, *fix.old, *fix.new)
    if fix.kind not in _BY_NAME or len(words) > _MOST_WORDS or not all(map(_PLAIN_TEXT.fullmatch, words)):
        return False
    if any("<redacted>" in word or anonymise(word) != word for word in words):
        return False
    if any(map(names_real_system, fix.new)):
        return False
    return kind_of(fix).is_safe(fix) and not holds_secret(spelled((*fix.target, *fix.new)))


def proposals(failed: Failed, worked: Worked) -> list[Fix]:
    """What each kind makes of the change from the one step to the other, whether or not that is safe."""
    # An empty virtual environment explains no success. What does is using it, and that is the fix.
    worked = Worked(worked.at, tuple(step for step in worked.prepared_by if "venv" not in step.words[:2]))
    kinds = (kind.propose for kind in KINDS if kind.is_preparation == bool(worked.prepared_by))
    return [fix for each in kinds if each and (fix := each(failed, worked))]


def propose(failed: Failed, worked: Worked) -> Fix | None:
    """The fix that leads from the one step to the other. None unless the change is of a safe kind."""
    return next(filter(None, (accepted(fix, failed.at) for fix in proposals(failed, worked))), None)


def accepted(fix: Fix, failed: Located) -> Fix | None:
    """The fix as it is stored, if it is safe, true of the checkout, and for the step that failed."""
    # A fix may be shared, and `~` is the same folder for the shell.
    fix = replace(fix, new=tuple(map(anonymise, fix.new)))
    is_true = is_safe(fix) and not broken_premise(failed.checkout, kind_of(fix).premises(fix), failed.folder)
    return fix if is_true and edits_for(fix, failed) is not None else None


def describe(fix: Fix) -> str:
    return kind_of(fix).describe(fix)


def edits_for(fix: Fix, at: Located) -> list[Edit] | None:
    """None if the fix is not for this step, and empty if it is but cannot correct it."""
    if not (at.script.parsed and at.step.spans):
        return None
    edits = kind_of(fix).apply(fix, at)
    if edits is None or at.step.written[0] in _functions_in(at.script.source):
        return None
    return list(edits) if kind_of(fix).changes_only_form(fix) or not compare.overwrites_something(at) else []


def why_untrue(learned: LearnedFix, checkout: Checkout, folder: str) -> str | None:
    """Why the fix is not to be given in this folder now, in words, or None."""
    if not is_safe(learned.fix) or (learned.about_machine and not kind_of(learned.fix).is_about_machine(learned.fix)):
        return "this release would not learn its fix"
    return broken_premise(checkout, (*kind_of(learned.fix).premises(learned.fix), *learned.premises), folder)


# Asked for each step of a line.
@lru_cache(maxsize=1)
def _functions_in(line: str) -> frozenset[str]:
    """A line that defines `timeout() { ... }` has got round the missing program by itself."""
    return frozenset(found[1] or found[2] for found in _FUNCTION.finditer(line))


def corrected(script: Script, edits: list[Edit]) -> str | None:
    """The line with the edits made, if it still parses."""
    line = edited(script.source, edits) if edits else None
    return line if line and line != script.source and parse(line).parsed else None
