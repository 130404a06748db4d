"""Gemini CLI's hook payloads and answers."""

from collections.abc import Sequence

from dejavu.core import Decision
from dejavu.core.hosts import (
    After,
    Event,
    HookContext,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    starting,
    text_of,
)
from dejavu.gemini._calls import TOOLS, outcome

_OWN_FIELDS = ("hook_event_name", "timestamp", "transcript_path")
_HOST_MADE_PROMPTS = ("System: ", "Please continue.")


class _Error(Shape):
    message: str = ""


class _Response(Shape):
    llmContent: object = None
    returnDisplay: object = None
    error: _Error | None = None


class _Hook(Shape):
    hook_event_name: str
    session_id: str
    cwd: str
    source: str = "startup"
    prompt: str = ""
    tool_name: str = ""
    tool_input: object = None
    tool_response: _Response | None = None


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if not all(field in payload for field in _OWN_FIELDS):
        return []
    hook = _Hook.model_validate(payload)
    match hook.hook_event_name, TOOLS.calls(hook.tool_name, hook.tool_input, hook.session_id, hook.cwd):
        case "SessionStart", _:
            return [SessionStarted(hook.session_id, hook.cwd, hook.source)]
        case "BeforeAgent", _:
            prompt = _without_hook_context(hook.prompt)
            return [] if prompt.startswith(_HOST_MADE_PROMPTS) else [Prompted(hook.session_id, hook.cwd, prompt)]
        case "BeforeTool", calls:
            return starting(calls)
        case "AfterTool", [call] if response := hook.tool_response:
            error = response.error.message if response.error else None
            return [After(call, outcome(call.tool, text_of(response.llmContent), error, response.returnDisplay))]
        case "SessionEnd", _:
            return [SessionEnded(hook.session_id)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "deny":
        return {"decision": "deny", "reason": decision.message}
    match payload:
        # Context is dropped from a result that is an error, but a reason takes the result's place.
        case {"hook_event_name": "AfterTool", "tool_response": {"error": {"message": str(error)}}}:
            return {"decision": "deny", "reason": f"{error}\n\n{decision.message}"}
    return {"hookSpecificOutput": {"additionalContext": decision.message}}


def _without_hook_context(prompt: str) -> str:
    """A headless run puts the digest in front of the prompt."""
    if prompt.startswith("<hook_context>"):
        return prompt.partition("</hook_context>")[2].lstrip()
    return prompt
