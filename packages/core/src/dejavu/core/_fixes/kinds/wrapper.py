"""A wrapper left out, when the error came from the wrapper: `timeout` on macOS."""

from dejavu.core._catalogue import entry_for
from dejavu.core._fixes import compare, edits
from dejavu.core._fixes.model import Edit, Failed, FixKind, Located, Worked, always
from dejavu.core._model.fixes import Fix
from dejavu.core._regex import regex
from dejavu.core._shell import Step
from dejavu.core._shell.endless import endless

# Under 30 seconds.
_SHORT_LIMIT = regex(r"[12]?\d?(?:\.\d*)?s?")
_ANY_PROGRAM = ("*",)
"""The target when the wrapper itself is missing."""


def _propose(failed: Failed, worked: Worked) -> Fix | None:
    old, new = failed.step, worked.step
    count = _wrapper_length(old)
    if not count or old.written[count:] != new.written or not compare.in_same_setting(failed, worked):
        return None
    name = old.written[0]
    is_missing = failed.lacks == "program" and failed.word == name
    if is_missing or (failed.lacks == "folder" and failed.in_line) or failed.error.startswith(f"{name}: "):
        return Fix(KIND.name, _ANY_PROGRAM if is_missing else (old.tool,), (name,))
    return None


def _apply(fix: Fix, at: Located) -> list[Edit] | None:
    count = _wrapper_length(at.step)
    if not count or at.step.written[:1] != fix.old or fix.target not in (_ANY_PROGRAM, (at.step.tool,)):
        return None
    if _may_be_ended_by_its_limit(at.step, count):
        return []
    return edits.replace(at.step, 0, count, ())


def _may_be_ended_by_its_limit(step: Step, wrapper_length: int) -> bool:
    """`timeout 5 ./serve.sh` and `timeout 60 ping HOST` would never end without it.

    A limit on a check, or a long one on other work, is only a safety net, and the host has its own.
    """
    if "time-limit" not in step.usage.wrappers[0].entry.traits:
        return False
    is_short = bool(_SHORT_LIMIT.fullmatch(step.written[wrapper_length - 1]))
    return step.reads or (step.job is None and is_short) or endless(step) is not None


def _wrapper_length(step: Step) -> int:
    """How many words the step's first wrapper has, if it is one that may be left out."""
    if not step.usage.wrappers or (first := step.usage.wrappers[0]).start:
        return 0
    # A flag or a variable may choose what the command acts on, as in `dotenv -e` or `sudo -u`.
    only_limits = first.entry.wraps == "plain" and first.entry.traits.isdisjoint({"privileged", "takes-input"})
    is_bare = not (first.flags or first.entry.traits & {"takes-input", "fetches-credentials"})
    # The operand of `flock` is a lock, which is there to be respected.
    has_operand = first.entry.skips and not first.entry.wraps_after and "time-limit" not in first.entry.traits
    is_needed = has_operand or any("=" in word for word in step.written[: first.end])
    return first.end if (is_bare or (only_limits and not first.entry.folder_flags)) and not is_needed else 0


def _can_wrap(name: str) -> bool:
    entry = entry_for(name)
    return any(each.wraps for each in (entry, *entry.subcommands.values()))


def _describe(fix: Fix) -> str:
    if "time-limit" in entry_for(fix.old[0]).traits:
        return f"Leave out `{fix.old[0]}` and its duration, and set the tool's own time limit if you need one."
    what = "the command" if fix.target == _ANY_PROGRAM else f"`{fix.target[0]}`"
    return f"Run {what} by itself, without `{fix.old[0]}`."


KIND = FixKind(
    "wrapper",
    _propose,
    _apply,
    _describe,
    is_safe=lambda fix: len(fix.old) == len(fix.target) == 1 and _can_wrap(fix.old[0]) and not fix.new,
    looked_up_by=lambda fix: fix.old[0],
    is_about_machine=lambda fix: fix.target == _ANY_PROGRAM,
    changes_only_form=always,
    takes_away_safety=True,
)
