"""Reading and answering the JSON that hosts send."""

import json
from collections.abc import Mapping
from typing import Any, Self, dataclass_transform

import msgspec

from dejavu.core._model.calls import Decision, Outcome
from dejavu.core._validation import validate

Payload = Mapping[str, Any]


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _KeywordsOnly(msgspec.StructMeta):
    """Lets a shape list its fields in any order, an option that msgspec does not hand down to subclasses."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        return super().__new__(cls, name, bases, namespace, kw_only=True, frozen=True)


class Shape(metaclass=_KeywordsOnly):
    """The fields that an adapter reads from a payload."""

    @classmethod
    def model_validate(cls, payload: object) -> Self:
        """A mismatch raises `ValueError`, which quotes no content."""
        return validate(payload, cls)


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


def with_system_message(aside: str, answer: Payload) -> list[Payload]:
    """`Host.show` for the hosts that show a `systemMessage` to the person and not to the model."""
    return [{**answer, "systemMessage": aside}]
