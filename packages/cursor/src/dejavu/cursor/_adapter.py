"""Cursor's hook payloads and answers."""

import os
import re
from collections.abc import Sequence

from dejavu.core import Decision, Outcome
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
    Tools,
    exited,
    json_object,
    starting,
    text_of,
)

_TOOLS = Tools(
    {
        "Shell": ("bash", "command"),
        "Read": ("read", "file_path"),
        "Write": ("write", "file_path"),
        "Grep": ("grep", "pattern"),
    },
    workdir="cwd",
)
_SILENT_EXIT = re.compile(r"Command failed with exit code (-?\d{1,10})")
_SLASH_BEFORE_DRIVE = re.compile(r"^/(?=[A-Za-z]:)")


class _Hook(Shape):
    hook_event_name: str
    conversation_id: str
    cwd: str | None = None
    workspace_roots: Sequence[str] = ()
    prompt: str = ""
    tool_name: str = ""
    tool_input: object = None
    tool_use_id: str | None = None
    tool_output: object = None
    error_message: str = ""
    failure_type: str = "error"
    is_interrupt: bool = False


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if "cursor_version" not in payload:
        return []
    hook = _Hook.model_validate(payload)
    session, root = hook.conversation_id, _workspace(hook, context)
    continuity = Continuity(context.notebook, session)
    # A resumed session and a cloud agent get no event for their start.
    start = SessionStarted(session, root, once=True)
    match hook.hook_event_name, _TOOLS.calls(hook.tool_name, hook.tool_input, session, root, hook.tool_use_id):
        case "sessionStart", _:
            return [start]
        case "beforeSubmitPrompt", _:
            return [*(continuity.restarted(root) or [start]), Prompted(session, root, hook.prompt)]
        case "preToolUse", calls:
            return starting(calls)
        case "postToolUse", [call]:
            return [After(call, _returned(call.tool, hook.tool_output)), *(continuity.restarted(root) or [start])]
        case "postToolUseFailure", [call]:
            return [After(call, _failed(hook))]
        case "preCompact", _:
            continuity.compacting()
        case "sessionEnd", _:
            return [SessionEnded(session)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    if decision.action == "deny":
        # For local tools it is the user's message that the agent reads.
        return {"permission": "deny", "user_message": decision.message, "agent_message": decision.message}
    return {"additional_context": decision.message}


def _workspace(hook: _Hook, context: HookContext) -> str:
    """The hook's own folder is the last resort: a user's hooks run in Cursor's configuration folder."""
    root = next(iter(hook.workspace_roots), "") or context.env.get("CURSOR_PROJECT_DIR") or context.cwd
    return hook.cwd if hook.cwd and os.path.isabs(hook.cwd) else _SLASH_BEFORE_DRIVE.sub("", root)


def _returned(tool: str, output: object) -> Outcome:
    if tool != "bash":
        return Outcome("success")
    result = json_object(output)
    if isinstance(code := result.get("exitCode"), int):
        return exited(code, text_of(result.get("output")))
    return Outcome("unknown")


def _failed(hook: _Hook) -> Outcome:
    if hook.is_interrupt or hook.failure_type == "permission_denied":
        return Outcome("aborted")
    if silent := _SILENT_EXIT.fullmatch(hook.error_message):
        return Outcome("failure", exit_code=int(silent[1]))
    return Outcome("failure", hook.error_message, timed_out=hook.failure_type == "timeout")
