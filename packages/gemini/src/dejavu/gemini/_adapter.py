"""Gemini CLI's hook payloads and answers."""

from collections.abc import Sequence
from pathlib import Path

from dejavu.core import Decision
from dejavu.core.hosts import (
    After,
    Continuity,
    Event,
    HookContext,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    json_object,
    starting,
    text_of,
)
from dejavu.gemini._calls import TOOLS, outcome
from dejavu.gemini._history import unreported_calls

_OWN_FIELDS = ("hook_event_name", "timestamp", "transcript_path")
_HOST_MADE_PROMPTS = ("System: ", "Please continue.")
_SUBAGENT_TOOL = "invoke_agent"


class _Error(Shape):
    message: str = ""


class _Response(Shape):
    llmContent: object = None
    returnDisplay: object = None
    error: _Error | None = None


class _McpTool(Shape):
    server_name: str
    tool_name: str


class _Hook(Shape):
    hook_event_name: str
    session_id: str
    cwd: str
    timestamp: str
    transcript_path: str | None
    source: str = "startup"
    prompt: str = ""
    tool_name: str = ""
    tool_input: object = None
    tool_response: _Response | None = None
    mcp_context: _McpTool | None = None


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if not all(field in payload for field in _OWN_FIELDS):
        return []
    hook = _Hook.model_validate(payload)
    mcp = f"{hook.mcp_context.server_name}/{hook.mcp_context.tool_name}" if hook.mcp_context else ""
    match hook.hook_event_name, TOOLS.calls(hook.tool_name, hook.tool_input, hook.session_id, hook.cwd, mcp=mcp):
        case "SessionStart", _:
            return [SessionStarted(hook.session_id, hook.cwd, hook.source)]
        case "BeforeAgent", _:
            prompt = _without_hook_context(hook.prompt)
            return [] if prompt.startswith(_HOST_MADE_PROMPTS) else [Prompted(hook.session_id, hook.cwd, prompt)]
        case "BeforeTool", _ if hook.tool_name == _SUBAGENT_TOOL:
            return [SessionStarted(hook.session_id, hook.cwd, f"subagent {hook.timestamp} {hook.tool_input}")]
        case "BeforeTool", [call] if call.tool == "bash":
            return [*_catch_up(hook, context), *starting([call])]
        case "BeforeTool", calls:
            return starting(calls)
        case "AfterTool", [call] if response := hook.tool_response:
            error = response.error.message if response.error else None
            ending = After(call, outcome(call.tool, text_of(response.llmContent), error, response.returnDisplay))
            return [*_catch_up(hook, context), ending] if call.tool == "mcp" else [ending]
        case "SessionEnd", _:
            return [*_catch_up(hook, context), SessionEnded(hook.session_id)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "deny":
        return {"decision": "deny", "reason": decision.message}
    arguments = json_object(payload.get("tool_input"))
    if decision.action == "rewrite":
        return {"hookSpecificOutput": {"tool_input": {**arguments, "command": decision.command}}}
    match payload:
        # A subagent has no event of its own, so the digest goes into its task.
        case {"hook_event_name": "BeforeTool", "tool_input": {"prompt": str(task)}}:
            return {"hookSpecificOutput": {"tool_input": {**arguments, "prompt": f"{task}\n\n{decision.message}"}}}
        # Context is dropped from a result that is an error, but a reason takes the result's place.
        case {"hook_event_name": "AfterTool", "tool_response": {"error": {"message": str(error)}}}:
            return {"decision": "deny", "reason": f"{error}\n\n{decision.message}"}
    return {"hookSpecificOutput": {"additionalContext": decision.message}}


def _catch_up(hook: _Hook, context: HookContext) -> list[After]:
    if not hook.transcript_path:
        return []
    return unreported_calls(Path(hook.transcript_path), Continuity(context.notebook, hook.session_id), hook.cwd)


def _without_hook_context(prompt: str) -> str:
    """A headless run puts the digest in front of the prompt."""
    if prompt.startswith("<hook_context>"):
        return prompt.partition("</hook_context>")[2].lstrip()
    return prompt
