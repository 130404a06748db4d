"""Decides whether two signatures are the same mistake in slightly different words."""

from dejavu.core._shell.model import Step
from dejavu.core._shell.script import parse

_MAX_DISTANCE = 0.3
_MIN_EDITS = 3
_MAX_LENGTH = 2000


def near(a: str, b: str) -> bool:
    """Whether two signature texts differ only in their operands, and not by much.

    One or two edits are not near: so small a difference is usually the whole point, as in `db1` and `db2`.
    """
    from rapidfuzz.distance import Levenshtein  # slow to import, and only a failure needs it

    length = max(len(a), len(b))
    if length > _MAX_LENGTH:
        return False
    most = int(length * _MAX_DISTANCE + 1e-9)
    if not _MIN_EDITS <= Levenshtein.distance(a, b, score_cutoff=most) <= most:
        return False
    return list(map(_outline, parse(a).steps)) == list(map(_outline, parse(b).steps))


def _outline(step: Step) -> object:
    options = {word.partition("=")[0] for word in step.words if word.startswith(("-", "<code:"))}
    variables = {assignment.partition("=")[0] for assignment in step.assignments}
    return step.launcher, step.subcommand, options, variables
