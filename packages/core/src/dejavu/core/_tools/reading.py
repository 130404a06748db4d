"""From a call and its error to a pattern and a failure that hold none of the call's values."""

import re
from collections.abc import Sequence

from msgspec import Struct, field

from dejavu.core._causes import Failure, is_network_fault, is_noise, output_lines
from dejavu.core._model.calls import FILE_TOOLS, Call, Outcome
from dejavu.core._model.gates import COMMAND, Pattern, fingerprint
from dejavu.core._tools import fetches
from dejavu.core._tools.complaints import ARGUMENT_NAME, Complaint, read_complaint

_NAME_LENGTH = 100
_MOST_ARGUMENTS = 24
_MOST_ADVISED = 4
_ERROR_LENGTH = 2_000
# The first that the error matches stands in for it.
_KINDS_OF_ERROR = {
    "invalid arguments": r"(?i)\bvalidation\b|\binvalid\b|-32602",
    "refused": r"(?i)unauthori[sz]ed|forbidden|denied|authenticat|permission",
    "not found": r"(?i)not found|no such|does not exist",
}


class ToolFailure(Struct, frozen=True):
    """A failure, in words of our own."""

    error: str
    advice: str = ""
    complaint: Complaint = field(default_factory=Complaint)


def is_other_tool(call: Call) -> bool:
    return call.tool != "bash" and call.tool not in FILE_TOOLS


def name_of(call: Call) -> str:
    """`server/tool` for MCP. The subject of a library caller's own tool may be a value, so it goes by its name."""
    return _plain(call.subject if call.tool == "mcp" else call.tool)


def argument_names(call: Call) -> tuple[str, ...]:
    """A key that is no identifier is data."""
    names = (name for name in call.arguments if isinstance(name, str) and ARGUMENT_NAME.fullmatch(name))
    return tuple(sorted(names))[:_MOST_ARGUMENTS]


def pattern_of(call: Call) -> Pattern | None:
    """None for a fetch of something that is no URL."""
    tool, signature = _plain(call.tool), f"({', '.join(argument_names(call))})"
    if call.tool == "fetch":
        text = fetches.place_of(call.subject)
    elif call.tool == "mcp":
        text = f"{name_of(call)} {signature}"
    else:
        text = signature
    if not (tool and text):
        return None
    return Pattern(fingerprint(COMMAND, tool, text), COMMAND, tool, text, ceiling="reminding")


def read_failure(call: Call, outcome: Outcome) -> ToolFailure | None:
    """None for a fault that is not the call's, such as a timeout or a server that is down."""
    if outcome.timed_out:
        return None
    if call.tool == "fetch":
        found = fetches.read_fetch_error(outcome.output[:_ERROR_LENGTH])
        return ToolFailure(*found) if found else None
    complaint = read_complaint(outcome.output, argument_names(call))
    if complaint.unknown or complaint.missing:
        return _about_arguments(call, complaint)
    lines = output_lines(outcome.output)
    if is_noise(Failure(call.tool, None, lines, None, timed_out=False, hidden=False)) or is_network_fault(lines):
        return None
    start = outcome.output[:_ERROR_LENGTH]
    kinds = (kind for kind, wording in _KINDS_OF_ERROR.items() if re.search(wording, start))
    return ToolFailure(next(kinds, "the tool reported an error"), complaint=complaint)


def _about_arguments(call: Call, complaint: Complaint) -> ToolFailure:
    """Advice only names what is needed. To leave an argument out may do harm, as with `dry_run`."""
    values = _letters(repr(list(call.arguments.values())) + ("" if call.tool == "mcp" else call.subject))
    needed = [name for name in complaint.missing if _is_no_value(name, values)][:_MOST_ADVISED]
    errors = [f"unknown argument {name}" for name in complaint.unknown]
    errors += [f"missing argument {name}" for name in needed]
    advice = f"It needs {_listed(needed)}." if needed else ""
    if needed and complaint.unknown:
        advice += f" It does not take {_listed(complaint.unknown)}."
    return ToolFailure("; ".join(errors) or "invalid arguments", advice, complaint)


def _is_no_value(name: str, values: str) -> bool:
    """An error that repeats a value may read as if that were a name. Encoded, it would not be made of words."""
    return bool(re.fullmatch(r"[a-z]++(?:[_-][a-z]++|[A-Z][a-z]++)*+", name)) and _letters(name) not in values


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text).lower()


def _listed(names: Sequence[str]) -> str:
    return " and ".join(f"`{name}`" for name in names)


def _plain(name: str) -> str:
    return re.sub(r"[^\w./:-]+", "_", name[:_NAME_LENGTH])
