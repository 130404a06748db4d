"""Cursor's hook payloads and answers."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace

from dejavu.core import Call, Decision, Outcome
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
    ShellFolder,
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
        "Fetch": ("fetch", "url"),
    },
    workdir="cwd",
    timeout="timeout",
)
_MCP_PREFIX = "MCP:"
_UNNAMED_SERVER = "mcp"
_FIRST_ERROR_STATUS = 400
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
    duration: float | None = None
    mcp_server_name: str = ""
    subagent_id: str = ""
    parent_conversation_id: str | None = None


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if "cursor_version" not in payload:
        return []
    hook = _Hook.model_validate(payload)
    continuity = Continuity(context.notebook, hook.conversation_id)
    session, root = continuity.root(), _workspace(hook, context)
    # A resumed session and a cloud agent get no event for their start.
    reason = "startup" if session == hook.conversation_id else f"startup of {hook.conversation_id}"
    start = SessionStarted(session, root, reason, once=True)
    shell = ShellFolder(context.notebook, hook.conversation_id)
    calls = _calls(hook, session, root, continuity)
    # Each conversation's shell stays where its last call ended, and a payload has a folder only if the model chose one.
    if not (hook.cwd or json_object(hook.tool_input).get("cwd")):
        calls = [shell.place(call) if call.tool == "bash" else call for call in calls]
    match hook.hook_event_name, calls:
        case "sessionStart", _:
            return [start]
        case "subagentStart", _ if hook.subagent_id:
            # Its calls come in a conversation of its own.
            parent = Continuity(context.notebook, hook.subagent_id).root(hook.parent_conversation_id or session)
            return [SessionStarted(parent, root, f"subagent {hook.subagent_id}")]
        case "beforeSubmitPrompt", _:
            return [*(continuity.restarted(root) or [start]), Prompted(session, root, hook.prompt)]
        case "preToolUse", calls:
            return starting(calls)
        case "afterMCPExecution", _:
            # It comes just before `postToolUse`, which can carry a note but does not name the server.
            continuity.leave(f"server:{hook.tool_name}", hook.mcp_server_name)
        case "postToolUse", [call]:
            return [_ended(call, _returned(call, hook), shell), *(continuity.restarted(root) or [start])]
        case "postToolUseFailure", [call]:
            return [_ended(call, _failed(call, hook), shell)]
        case "preCompact", _:
            continuity.compacting()
        case "sessionEnd", _:
            shell.forget()
            return [SessionEnded(hook.conversation_id)]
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


def _calls(hook: _Hook, session: str, root: str, continuity: Continuity) -> list[Call]:
    mcp = ""
    if hook.tool_name.startswith(_MCP_PREFIX):
        tool = hook.tool_name.removeprefix(_MCP_PREFIX)
        mcp = f"{continuity.take(f'server:{tool}') or _UNNAMED_SERVER}/{tool}"
    agent = "" if session == hook.conversation_id else hook.conversation_id
    calls = _TOOLS.calls(hook.tool_name, hook.tool_input, session, root, hook.tool_use_id, mcp=mcp, agent=agent)
    # The only sign of a command that is started in the background is that it has no time limit.
    return [replace(call, background=call.tool == "bash" and call.timeout is None) for call in calls]


def _ended(call: Call, outcome: Outcome, shell: ShellFolder) -> After:
    if call.tool == "bash":
        shell.follow(call, outcome)
    return After(call, outcome)


def _returned(call: Call, hook: _Hook) -> Outcome:
    result = json_object(hook.tool_output)
    match call.tool, result:
        # Cursor makes this code up for a command that it has stopped waiting for, and never tells its end.
        case "bash", {"exitCode": 0} if _reached_timeout(call, hook):
            return Outcome("unknown")
        case "bash", {"exitCode": int(code)}:
            return exited(code, text_of(result.get("output")))
        case "bash", _:
            return Outcome("unknown")
        case "mcp", {"rejected": True} | {"permissionDenied": True}:
            return Outcome("aborted")
        case "mcp", {"isError": True, "content": error} | {"error": error}:
            return Outcome("failure", text_of(error))
        case "fetch", {"status_code": int(status)} if status >= _FIRST_ERROR_STATUS:
            return Outcome("failure", f"HTTP {status}")
    return Outcome("success")


def _failed(call: Call, hook: _Hook) -> Outcome:
    if hook.failure_type == "permission_denied":
        # The text tells dejavu's own denial from a person's refusal.
        return Outcome("aborted", hook.error_message)
    if hook.is_interrupt:
        # A streamed command that is killed at its timeout is reported just as one that a person stops.
        return Outcome("failure", timed_out=True) if _reached_timeout(call, hook) else Outcome("aborted")
    if silent := _SILENT_EXIT.fullmatch(hook.error_message):
        return Outcome("failure", exit_code=int(silent[1]))
    return Outcome("failure", hook.error_message, timed_out=hook.failure_type == "timeout")


def _reached_timeout(call: Call, hook: _Hook) -> bool:
    return call.timeout is not None and (hook.duration or 0) / 1000 >= call.timeout
