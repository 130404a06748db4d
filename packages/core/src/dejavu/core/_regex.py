"""Regular expressions that are compiled at their first use.

A hook that has no engine loads hundreds and uses a few, and compiling them all was a fifth of its time.
"""

import re
from typing import Any, AnyStr, cast


class _Deferred:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        found = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, found)
        return found


def regex(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """`re.compile`, for a constant. Use the result's own methods, since the functions of `re` do not take it."""
    return cast("re.Pattern[AnyStr]", _Deferred(pattern, flags))
