"""What the bridge forwards from OpenCode: a hook's name, its two arguments and the project's folder."""

from collections.abc import Sequence

from dejavu.core import Decision
from dejavu.core.hosts import (
    Continuity,
    Event,
    HookContext,
    Payload,
    Prompted,
    SessionEnded,
    SessionStarted,
    Shape,
    ended,
    json_object,
    starting,
    text_of,
)
from dejavu.opencode._calls import TOOLS, completed, errored


class _Input(Shape):
    sessionID: str = ""
    callID: str | None = None
    tool: str = ""
    args: object = None
    event: object = None


class _Hook(Shape):
    hook: str
    input: _Input
    output: object = None
    directory: str = ""


def read(payload: Payload, context: HookContext) -> Sequence[Event]:
    if "hook" not in payload:
        return []
    hook = _Hook.model_validate(payload)
    use, output, cwd = hook.input, json_object(hook.output), hook.directory or context.cwd
    if hook.hook == "event":
        return _published(use.event, cwd, context)
    if not use.sessionID:
        return []
    session = Continuity(context.notebook, use.sessionID).root()
    calls = TOOLS.calls(use.tool, use.args or output.get("args"), session, cwd, use.callID)
    match hook.hook:
        case "tool.execute.before":
            return starting(calls)
        case "tool.execute.after" if calls:
            return ended(calls, completed(calls[0].tool, output))
        case "chat.message" if session == use.sessionID and (prompt := _written_by_a_person(output.get("parts"))):
            return [Prompted(session, cwd, prompt)]
        case "experimental.chat.system.transform":
            return [_started(use.sessionID, cwd, "startup", context)]
    return []


def answer(payload: Payload, context: HookContext, decision: Decision) -> Payload:
    return {decision.action: decision.message}


def _published(event: object, cwd: str, context: HookContext) -> Sequence[Event]:
    match json_object(event).get("type"), json_object(event).get("properties"):
        case "session.created", {"info": {"id": str(session), "parentID": str(parent)}}:
            Continuity(context.notebook, session).root(parent)
        case "session.compacted", {"sessionID": str(session)}:
            return [_started(session, cwd, "compact", context)]
        case "session.deleted", {"info": {"id": str(session)}}:
            return [SessionEnded(session)]
        case "message.part.updated", {
            "part": {
                "tool": str(tool),
                "sessionID": str(session),
                "callID": str(id),
                "state": {"status": "error", "input": arguments, "error": str(error)},
            }
        }:
            calls = TOOLS.calls(tool, arguments, Continuity(context.notebook, session).root(), cwd, id)
            return ended(calls, errored(calls[0].tool, error)) if calls else []
    return []


def _started(session: str, cwd: str, reason: str, context: HookContext) -> SessionStarted:
    """Each subagent has a context of its own, so its start must not pass for an echo of its parent's."""
    root = Continuity(context.notebook, session).root()
    return SessionStarted(root, cwd, reason if root == session else f"{reason} of {session}")


def _written_by_a_person(parts: object) -> str:
    if not isinstance(parts, list):
        return ""
    return "\n".join(text for part in parts if (text := text_of(part)) and not json_object(part).get("synthetic"))
