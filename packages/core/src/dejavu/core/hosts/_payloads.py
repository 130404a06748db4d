"""Reading and answering the JSON that hosts send."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from dejavu.core._model.calls import Decision, Outcome

Payload = Mapping[str, Any]


class Shape(BaseModel):
    """The fields that an adapter reads from a payload. A mismatch raises `ValueError`, which quotes no content."""

    model_config = ConfigDict(strict=True, frozen=True, hide_input_in_errors=True, defer_build=True)


def json_object(value: object) -> Payload:
    """`value` as an object, decoded first if it is JSON text. Anything else is empty."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except (ValueError, RecursionError):
            return {}
    return value if isinstance(value, dict) else {}


def text_of(content: object) -> str:
    """The text of a result that is either a string or a list of `{"text": ...}` parts."""
    match content:
        case str(text) | {"text": str(text)}:
            return text
        case list():
            return "\n".join(map(text_of, content))
    return ""


def exited(code: int, output: str) -> Outcome:
    """The outcome of a command that ran to its end."""
    return Outcome("failure" if code else "success", output, code)


def hook_specific_output(event: str, decision: Decision, arguments: object = None) -> Payload:
    """A decision in the `hookSpecificOutput` form that several hosts share.

    A rewrite repeats the call's other `arguments`, which the host would drop.
    """
    fields: dict[str, object] = {"additionalContext": decision.message} if decision.message else {}
    if decision.action == "deny":
        fields = {"permissionDecision": "deny", "permissionDecisionReason": decision.message}
    elif decision.action == "rewrite":
        fields["updatedInput"] = {**json_object(arguments), "command": decision.command}
    return {"hookSpecificOutput": {"hookEventName": event, **fields}}
