"""What a hook of the repository wants of a commit or a push, in its own words."""

from dejavu.core._catalogue import usage_of
from dejavu.core._fixes import edits
from dejavu.core._fixes.model import FixKind
from dejavu.core._model.fixes import Fix
from dejavu.core._project.checkout import Checkout
from dejavu.core._project.text_bars import why_text_barred

_MOST_LINES = 2


def may_be_quoted(line: str) -> bool:
    """A hook often goes on to say how it can be skipped."""
    return '"' not in line and not why_text_barred(line, Checkout())


def _is_safe(fix: Fix) -> bool:
    is_hooked = bool(fix.target) and usage_of(fix.target).has("runs-hooks")
    return is_hooked and 0 < len(fix.new) <= _MOST_LINES and all(map(may_be_quoted, fix.new))


def _describe(fix: Fix) -> str:
    quoted = " and ".join(f'"{line}"' for line in fix.new)
    return f"A hook here refuses `{edits.spelled(fix.target)}` until it has what it wants. In its words: {quoted}."


KIND = FixKind(
    "demand",
    None,
    apply=lambda fix, at: [] if at.step.usage.proper_words == fix.target else None,
    describe=_describe,
    is_safe=_is_safe,
    strength="recollection",
    holds_in_any_folder=True,
    lasts=True,
    outlasts_success=True,
    once=True,
)
