"""MCP tools, fetches and a library caller's own tools: what a call is known by, and what its error says.

An error may repeat any value of its call, escaped, encoded or cut short. So none of its text is kept: what leaves
this package is fixed wording, the names of arguments and an HTTP status. Touches nothing.
"""

from dejavu.core._tools.reading import ToolFailure, is_other_tool, name_of, pattern_of, read_failure
from dejavu.core._tools.renames import Rejection, rejection_of, renames

__all__ = [
    "Rejection",
    "ToolFailure",
    "is_other_tool",
    "name_of",
    "pattern_of",
    "read_failure",
    "rejection_of",
    "renames",
]
