"""The part of a site that a whole family of pages has moved to. Only fetches learn and get it."""

import re
from collections.abc import Sequence

from dejavu.core._fixes.model import FixKind
from dejavu.core._model.fixes import Fix


def between(host: str, old: Sequence[str], new: Sequence[str]) -> Fix | None:
    """From the segments of a page that is not there to those of one that is, if they end alike."""
    if not (old and new) or old[-1] != new[-1] or old == new:
        return None
    while old and new and old[-1] == new[-1]:
        old, new = old[:-1], new[:-1]
    return Fix(KIND.name, (host,), ("/".join(("", *old, "")),), ("/".join(("", *new, "")),))


def is_for(fix: Fix, segments: Sequence[str]) -> bool:
    path = "/".join(("", *segments))
    return path.startswith(fix.old[0]) and not (len(fix.new[0]) > len(fix.old[0]) and path.startswith(fix.new[0]))


def _is_safe(fix: Fix) -> bool:
    is_whole = len(fix.target) == len(fix.old) == len(fix.new) == 1
    return is_whole and all(re.fullmatch(r"/(?:[\w.-]+/)*", path) for path in (*fix.old, *fix.new))


KIND = FixKind(
    "address-prefix",
    None,
    apply=lambda _fix, _at: None,
    describe=lambda fix: f"On {fix.target[0]}, pages looked for under `{fix.old[0]}` were under `{fix.new[0]}`.",
    is_safe=_is_safe,
    strength="advice",
)
