"""An argument of an MCP tool, or of a library caller's own, renamed as the tool's error says. It is only advice."""

import re

from dejavu.core._fixes.model import FixKind
from dejavu.core._model.fixes import Fix


def between(tool: str, old: str, new: str) -> Fix:
    return Fix(KIND.name, (tool,), (old,), (new,))


def _is_safe(fix: Fix) -> bool:
    words = (fix.target, fix.old, fix.new)
    return fix.old != fix.new and all(len(each) == 1 and re.fullmatch(r"[\w./:-]+", each[0]) for each in words)


KIND = FixKind(
    "renamed-argument",
    # It is for no step of a shell.
    propose=lambda _failed, _worked: None,
    apply=lambda _fix, _at: None,
    describe=lambda fix: f"With the tool `{fix.target[0]}`, name the argument `{fix.new[0]}`, not `{fix.old[0]}`.",
    is_safe=_is_safe,
    is_automatic=lambda _fix: False,
)
